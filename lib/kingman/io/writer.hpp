#pragma once

#include <optional>

#include "kingman/io/output.hpp"
#include "kingman/io/rows.hpp"

namespace kingman {

enum class Format { table, csv, tsv, json, markdown, latex };

/// An unknown name is an InputError that lists the known ones.
Format parse_format(std::string_view name);
std::optional<Format> format_of_extension(std::string_view path);

/// A sink that streams a table to `output`, which the caller commits. JSON is an object with
/// `schema` and `rows`, and each row maps the column names to strings.
std::unique_ptr<RowSink> make_writer(Format format, Output& output, std::string schema = "");

}  // namespace kingman
