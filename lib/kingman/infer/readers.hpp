#pragma once
// The readers behind read_samples(), a form each. Their errors name the line, and it adds the file.

#include <fmt/format.h>

#include "kingman/catalog/entry.hpp"
#include "kingman/error.hpp"
#include "kingman/infer/allele_file.hpp"

namespace kingman::readers {

/// Counts, labels or a spectrum under a header; nothing, and no line read, if there is no header.
std::optional<AlleleData> headed_table(LineReader& lines, std::optional<DataForm> form);
AlleleData bare_table(LineReader& reader, std::optional<DataForm> form);
AlleleData arlequin(LineReader& lines);
AlleleData pypop(LineReader& lines);
AlleleData fasta(LineReader& lines);

/// Adds a spectrum's row: so many alleles have so many copies each. `room` counts down the alleles
/// that the file may still have.
void add_spectrum_row(SampleBuilder& sample, std::string_view copies, std::string_view alleles,
                      Count& room);

/// A table is held in memory, so this refuses one that has grown too large.
inline void check_table_size(std::size_t cells) {
  require_within_limit(cells <= 10'000'000,
                       "the table is past the limit of 10,000,000 cells: give each allele's count, "
                       "not a row for each gene");
}

/// For labels of genes that differ in letter case alone, like a01 and A01, or A and a.
[[noreturn]] void refuse_two_spellings(std::string_view one, std::string_view other);

/// Runs `step`, and puts the line's number before the message of its error.
inline void at_line(long line, const std::function<void()>& step) {
  naming_errors(fmt::format("line {}", line), step);
}

}  // namespace kingman::readers
