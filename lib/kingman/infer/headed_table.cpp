// Tables whose header says what the columns are.

#include <unordered_set>

#include "kingman/infer/readers.hpp"
#include "kingman/infer/words.hpp"
#include "kingman/io/table_reader.hpp"

namespace kingman::readers {
namespace {

constexpr std::size_t kLinesForHeader = 400;
constexpr std::size_t kMostTitleLines = 12;

constexpr std::string_view kLabels =
    " allele allele-name allele-id haplotype haplotype-id hap label labels variant type ";
/// Either labels, or how many alleles a spectrum has at a frequency.
constexpr std::string_view kPlurals = " alleles haplotypes types ";
constexpr std::string_view kAlleleNumbers =
    " number-of-alleles n-alleles num-alleles no-of-alleles nalleles number-of-haplotypes "
    "n-haplotypes ";
constexpr std::string_view kGenotypes = " allele1 allele2 allele-1 allele-2 allele-a allele-b ";
constexpr std::string_view kCounts =
    " count counts allele-count allele-counts copies copy-count number-of-copies observed obs ";
constexpr std::string_view kFrequencies = " frequency freq multiplicity ";
/// These head the counts only if nothing clearer does.
constexpr std::string_view kVagueCounts = " n number abundance genes occurrences ";
constexpr std::string_view kGroups = " sample population pop popname locus group site region ";
constexpr std::string_view kSizes = " sample-size samplesize 2n ";
constexpr std::string_view kIdentifiers = " id individual ind gene index row no # specimen ";

bool heads_labels(std::string_view heading) {
  return is_listed(heading, kLabels) || is_listed(heading, kPlurals) ||
         is_listed(heading, kGenotypes) || is_listed(heading, kAlleleNumbers);
}

bool heads_counts(std::string_view heading) {
  return is_listed(heading, kCounts) || is_listed(heading, kFrequencies) ||
         is_listed(heading, kVagueCounts);
}

bool is_header(const Cells& headings, std::optional<DataForm> form) {
  const auto is_number = [](const std::string& cell) {
    return !cell.empty() && cell.find_first_not_of("0123456789-") == std::string::npos;
  };
  // In "N,20" or "allele 7", the word is a label.
  if (headings.size() <= 2 && std::ranges::any_of(headings, is_number)) return false;
  if (std::ranges::any_of(headings, heads_labels)) return true;
  if (form == DataForm::labels || headings == Cells{"n"}) return false;
  return std::ranges::any_of(headings, heads_counts) && std::ranges::none_of(headings, is_number);
}

/// The whole table, since what a column is can depend on all of its cells.
class Sheet {
 public:
  explicit Sheet(TableReader& table) : headings_(table.headings()), columns_(headings_.size()) {
    while (table.next()) {
      // The table reader drops a repeat of the header only if it has several columns.
      if (headings_.size() == 1 && normal_heading(table.cells()[0]) == headings_[0]) continue;
      lines_.push_back(table.line_number());
      check_table_size(lines_.size() * columns_.size());
      for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].push_back(table.cells()[i]);
    }
  }

  AlleleData read(std::optional<DataForm> form) {
    if (lines_.empty()) return {};
    groups_ = all(kGroups);
    const Place number = first({kAlleleNumbers});
    const Place label = first({kLabels, kPlurals});
    const Place count = first({kCounts, kVagueCounts, kFrequencies});
    if (!form) form = number ? DataForm::spectrum : infer_form(label, count);
    if (form == DataForm::labels) {
      read_labels(label, form_is_inferred_);
    } else if (form == DataForm::spectrum) {
      read_spectrum(number ? number : label);
    } else {
      read_counts(label, count);
    }
    for (SampleBuilder& builder : builders_) data_.samples.push_back(std::move(builder).finish());
    return std::move(data_);
  }

 private:
  using Place = std::optional<std::size_t>;

  std::vector<std::size_t> all(std::string_view list) const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < headings_.size(); ++i) {
      if (is_listed(headings_[i], list)) found.push_back(i);
    }
    return found;
  }

  /// The column with a heading of the first list that has one.
  Place first(std::initializer_list<std::string_view> lists) const {
    for (const std::string_view list : lists) {
      const std::vector<std::size_t> found = all(list);
      if (found.size() > 1) {
        throw InputError(fmt::format("the columns '{}' and '{}' claim the same role: keep one",
                                     headings_[found[0]], headings_[found[1]]));
      }
      if (!found.empty()) return found.front();
    }
    return std::nullopt;
  }

  bool is_numeric(std::size_t column) const {
    const Cells& cells = columns_[column];
    return 2 * std::ranges::count_if(cells, is_decimal_number) > std::ssize(cells);
  }

  std::size_t distinct_cells(std::size_t column) const {
    return std::unordered_set<std::string_view>(columns_[column].begin(), columns_[column].end())
        .size();
  }

  /// The columns of numbers that have no known role.
  std::vector<std::size_t> other_numbers() const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < headings_.size(); ++i) {
      const std::string& heading = headings_[i];
      const bool has_role = heading.empty() || heads_labels(heading) || labels_a_total(heading) ||
                            is_listed(heading, kGroups) || is_listed(heading, kIdentifiers);
      if (!has_role && is_numeric(i)) found.push_back(i);
    }
    return found;
  }

  DataForm infer_form(Place label, Place count) {
    form_is_inferred_ = true;
    if (count && label && is_listed(headings_[*label], kPlurals) && is_numeric(*label)) {
      const bool is_usual = *count < *label && headings_[*count] != "count";
      const bool repeats = groups_.empty() && distinct_cells(*label) < lines_.size();
      if (is_usual || (repeats && distinct_cells(*count) == lines_.size())) {
        return DataForm::spectrum;
      }
      throw InputError(fmt::format(
          "the numbers under '{}' may be labels or numbers of alleles: add --data counts or "
          "--data spectrum",
          headings_[*label]));
    }
    if (count && headings_.size() == 1 && is_listed(headings_[0], kFrequencies)) {
      throw InputError(
          "frequencies alone may be counts or half of a spectrum: add --data counts, or the column "
          "'alleles'");
    }
    if (count) return DataForm::counts;
    if (const auto numbers = other_numbers(); !numbers.empty()) {
      throw InputError(fmt::format(
          "the numbers under '{}' may or may not be counts: add --data counts if they are, or "
          "--data labels if each row is one gene",
          headings_[numbers.front()]));
    }
    return DataForm::labels;
  }

  SampleBuilder& sample_at(std::size_t row, std::string name = "") {
    for (const std::size_t group : groups_) {
      if (columns_[group][row].empty()) {
        throw InputError(
            fmt::format("the cell under '{}' is empty: fill it in on every row", headings_[group]));
      }
      name += (name.empty() ? "" : " ") + columns_[group][row];
    }
    const auto [place, is_new] = places_.try_emplace(name, builders_.size());
    if (is_new) builders_.emplace_back(name);
    return builders_[place->second];
  }

  template <class Step>
  void each_row(Step step) {
    for (std::size_t row = 0; row < lines_.size(); ++row) at_line(lines_[row], [&] { step(row); });
  }

  /// Under a heading such as a locus's name, the labels are in the last column before the counts.
  Place unheaded_labels(std::size_t count) {
    for (std::size_t i = count; i-- > 0;) {
      if (is_listed(headings_[i], kGroups) || heads_counts(headings_[i])) continue;
      if (!is_listed(headings_[i], kSizes)) return i;
    }
    if (groups_.size() != 1 || distinct_cells(groups_[0]) < lines_.size()) return std::nullopt;
    return std::exchange(groups_, {}).front();
  }

  void read_counts(Place label, Place count) {
    const std::vector<std::size_t> counts = count ? std::vector{*count} : other_numbers();
    if (counts.empty() && !(label && headings_.size() == 1)) {
      throw InputError("no column holds counts: head one 'count'");
    }
    if (counts.empty()) return read_counts(std::nullopt, label);
    if (!label) label = unheaded_labels(counts.front());
    const Place size = first({kSizes});
    each_row([&](std::size_t row) {
      const std::string_view name = label ? std::string_view(columns_[*label][row]) : "";
      if (label && name.empty()) throw InputError("the row has no allele: name it, or remove it");
      for (const std::size_t column : counts) {
        SampleBuilder& sample = sample_at(row, counts.size() > 1 ? headings_[column] : "");
        sample.add(name, parse_copies(columns_[column][row]));
        if (size && !columns_[*size][row].empty()) {
          sample.state_size(parse_copies(columns_[*size][row]));
        }
      }
    });
  }

  void read_labels(Place label, bool is_inferred) {
    std::vector<std::size_t> genes = all(kGenotypes);
    if (genes.empty() && !label) throw InputError("no column holds labels: head one 'allele'");
    if (genes.empty()) genes = {*label};
    // A "sample" of one or two genes is an individual.
    std::erase_if(groups_, [&](std::size_t group) {
      return headings_[group] == "sample" && 2 * distinct_cells(group) >= lines_.size();
    });
    std::unordered_map<std::string, std::string_view> spellings;
    each_row([&](std::size_t row) {
      for (const std::size_t column : genes) {
        const std::string& name = columns_[column][row];
        if (name.empty()) throw InputError("the row has no allele: name it, or remove it");
        const std::string_view known = spellings.try_emplace(lower_case(name), name).first->second;
        if (is_inferred && known != name) refuse_two_spellings(known, name);
        sample_at(row).add_gene(name);
      }
    });
  }

  void read_spectrum(Place alleles) {
    Place copies = first({kFrequencies, kCounts, kVagueCounts});
    if (!alleles && all(kFrequencies).size() == 1) alleles = first({kCounts, kVagueCounts});
    if (headings_.size() == 2 && alleles && !copies) copies = 1 - *alleles;
    if (headings_.size() == 2 && copies && !alleles) alleles = 1 - *copies;
    if (!copies || !alleles) {
      throw InputError("a spectrum needs the columns 'frequency' and 'alleles'");
    }
    Count room = kMaxSampleAlleles;
    each_row([&](std::size_t row) {
      add_spectrum_row(sample_at(row), columns_[*copies][row], columns_[*alleles][row], room);
    });
  }

  Cells headings_;
  std::vector<Cells> columns_;
  std::vector<long> lines_;
  std::vector<std::size_t> groups_;
  bool form_is_inferred_ = false;
  std::unordered_map<std::string, std::size_t> places_;
  std::vector<SampleBuilder> builders_;
  AlleleData data_;
};

/// Whether the rows under a line are too narrow or too wide for it to be their header.
bool is_title(LineReader& lines, std::size_t line_number, std::size_t width) {
  std::size_t rows = 0;
  std::size_t misfits = 0;
  bool is_misfit = false;
  for (std::size_t ahead = line_number; rows < 20 && lines.peek(ahead) != nullptr; ++ahead) {
    const std::string& line = *lines.peek(ahead);
    const Cells cells = loose_cells(line);
    if (cells.empty()) continue;
    ++rows;
    const bool is_narrow = width > 1 && cells.size() == 1 && cells[0] == trimmed(line);
    const bool is_wide = cells.size() > width + 1 && std::ranges::all_of(cells, is_decimal_number);
    is_misfit = is_narrow || is_wide;
    misfits += is_misfit ? 1 : 0;
  }
  return is_misfit && 2 * misfits >= rows;
}

/// A title may read like a header. So drop what is above a line of known headings alone, unless a
/// row of data comes first. Of several such lines in a row, the last is the header.
void skip_titles(LineReader& lines) {
  const auto is_known = [](const std::string& heading) {
    return heads_labels(heading) || heads_counts(heading) || is_listed(heading, kGroups);
  };
  std::optional<std::size_t> header;
  for (std::size_t ahead = 0; ahead < kMostTitleLines && lines.peek(ahead) != nullptr; ++ahead) {
    const std::string& line = *lines.peek(ahead);
    Cells cells = loose_cells(line);
    if (cells.empty()) continue;
    const bool is_data = is_decimal_number(cells.back()) && loose_separator(line) != kSpaces;
    for (std::string& cell : cells) cell = normal_heading(cell);
    if (is_header(cells, std::nullopt) && std::ranges::all_of(cells, is_known)) {
      header = ahead;
    } else if (header || is_data) {
      break;
    }
  }
  for (std::size_t line = 0; line < header.value_or(0); ++line) lines.next();
}

}  // namespace

void refuse_two_spellings(std::string_view one, std::string_view other) {
  throw InputError(fmt::format(
      "'{}' and '{}' differ in letter case alone: spell them alike, or add --data labels if they "
      "are two alleles",
      one, other));
}

void add_spectrum_row(SampleBuilder& sample, std::string_view copies, std::string_view alleles,
                      Count& room) {
  if (labels_a_total(copies)) return sample.state_alleles(parse_copies(alleles));
  if (copies.ends_with('+') || copies.starts_with('>') || copies.starts_with("≥")) {
    throw InputError(
        fmt::format("the class '{}' pools several frequencies, and the analysis needs each: list "
                    "them one by one",
                    copies));
  }
  const Count each = parse_copies(copies);
  const Count number = parse_copies(alleles);
  if (each == 0) return;
  room -= number;
  if (room < 0) {
    throw LimitError(
        fmt::format("the spectrum is past the limit of {} alleles", kMaxSampleAlleles));
  }
  for (Count i = 0; i < number; ++i) sample.add("", each);
}

std::optional<AlleleData> headed_table(LineReader& lines, std::optional<DataForm> form) {
  skip_titles(lines);
  const auto find_header = [form](TableReader& table) {
    return table.find_header([form](const Cells& headings) { return is_header(headings, form); });
  };
  // A table reader keeps its lines, so it first gets a copy of those that can hold the header.
  std::string top;
  for (std::size_t ahead = 0; ahead < kLinesForHeader && lines.peek(ahead) != nullptr; ++ahead) {
    top.append(*lines.peek(ahead)).push_back('\n');
  }
  TableReader trial(LineReader::from_text(std::move(top), lines.name()));
  if (!find_header(trial) || is_title(lines, trial.line_number(), trial.headings().size())) {
    return std::nullopt;
  }
  TableReader table(std::move(lines));
  find_header(table);
  return Sheet(table).read(form);
}

}  // namespace kingman::readers
