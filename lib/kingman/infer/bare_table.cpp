// Tables without a header that is known.

#include <span>

#include "kingman/infer/readers.hpp"
#include "kingman/infer/words.hpp"

namespace kingman::readers {
namespace {

struct Line {
  long number;
  std::string text;
};

using Lines = std::span<const Line>;

bool is_number(const std::string& cell) {
  return is_decimal_number(cell) ||
         (cell.ends_with('%') && is_decimal_number(cell.substr(0, cell.size() - 1)));
}

bool has_only_numbers(const Line& line) {
  return std::ranges::all_of(loose_cells(line.text), is_number);
}

bool is_label_and_number(const Line& line) {
  const Cells cells = loose_cells(line.text);
  return cells.size() == 2 && is_number(cells[1]);
}

bool first_recurs(Lines lines) {
  return std::ranges::any_of(lines.subspan(1),
                             [&](const Line& line) { return line.text == lines.front().text; });
}

/// Drops the lines above the first that may be data, and says so. A row with a faulty number counts
/// as data, so that reading it names the fault.
template <class MayBeData>
Lines below_title(Lines lines, AlleleData& data, MayBeData may_be_data) {
  for (; lines.size() > 1 && !may_be_data(lines.front()); lines = lines.subspan(1)) {
    data.notes.push_back(
        fmt::format("line {}: '{}' is taken as a title", lines.front().number, lines.front().text));
  }
  return lines;
}

bool starts_with_digit(std::string_view text) { return text.find_first_of("0123456789") == 0; }

Lines lists_of(Lines lines, AlleleData& data) {
  return below_title(lines, data, [](const Line& line) {
    return has_only_numbers(line) || starts_with_digit(line.text);
  });
}

/// "Table 1" is a title above rows that commas divide.
Lines pairs_of(Lines lines, AlleleData& data) {
  const char separator = loose_separator(lines.back().text);
  return below_title(lines, data, [separator](const Line& line) {
    const Cells cells = loose_cells(line.text);
    return cells.size() > 1 && loose_separator(line.text) == separator &&
           (is_number(cells[1]) || starts_with_digit(cells[1]));
  });
}

template <class Step>
void each_pair(Lines lines, Step step) {
  for (const Line& line : lines) {
    at_line(line.number, [&] {
      const Cells cells = loose_cells(line.text);
      if (cells.size() != 2) {
        throw InputError(fmt::format("'{}' is not two cells, like the other rows", line.text));
      }
      step(cells[0], cells[1]);
    });
  }
}

/// The way to read lines that are numbers alone, or a label and a number each.
class Shape {
 public:
  explicit Shape(Lines lines)
      : size_(std::ssize(lines)),
        numbers_(std::ranges::count_if(lines, has_only_numbers)),
        pairs_(std::ranges::count_if(lines, is_label_and_number)) {}

  bool is_numbers() const { return numbers_ > 0 && (2 * numbers_ >= size_ || pairs_ <= numbers_); }
  bool is_mostly_numbers() const { return 2 * numbers_ >= size_; }
  /// One line of two numbers, or a last short line, is two counts.
  bool is_pairs() const { return pairs_ > numbers_ || (pairs_ == numbers_ && pairs_ > 1); }
  bool is_mostly_pairs() const { return is_pairs() && 2 * pairs_ >= size_; }

 private:
  std::ptrdiff_t size_, numbers_, pairs_;
};

void read_counts(Lines lines, const Shape& shape, SampleBuilder& sample, AlleleData& data) {
  if (shape.is_pairs()) {
    each_pair(pairs_of(lines, data), [&](const std::string& label, const std::string& count) {
      sample.add(label, parse_copies(count));
    });
    return;
  }
  for (const Line& line : shape.is_numbers() ? lists_of(lines, data) : lines) {
    at_line(line.number, [&] {
      for (const std::string& count : loose_cells(line.text)) sample.add("", parse_copies(count));
    });
  }
}

void read_labels(Lines lines, const Shape& shape, SampleBuilder& sample, AlleleData& data) {
  const bool are_lists = lines.size() == 1 || shape.is_mostly_numbers();
  const auto is_one_word = [](const Line& line) { return loose_cells(line.text).size() == 1; };
  if (shape.is_mostly_numbers() && !is_one_word(lines.front())) {
    lines = lists_of(lines, data);
  } else if (!are_lists && std::ranges::all_of(lines.subspan(1), is_one_word)) {
    lines = below_title(lines, data, is_one_word);
  }
  if (!are_lists && !first_recurs(lines)) {
    data.notes.push_back(fmt::format("line {}: '{}' is taken as a gene's label, not as a heading",
                                     lines.front().number, lines.front().text));
  }
  for (const Line& line : lines) {
    at_line(line.number, [&] {
      const Cells cells = loose_cells(line.text);
      if (are_lists || cells.size() == 1) {
        for (const std::string& label : cells) {
          if (!label.empty()) sample.add_gene(label);
        }
      } else if (line.text.find_first_of("\t;,|") == std::string::npos) {
        sample.add_gene(line.text);
      } else {
        throw InputError("the row has several cells: head the column of labels 'allele'");
      }
    });
  }
}

/// Only a label and a count on each row speak for themselves, and labels whose first recurs.
DataForm infer_form(Lines lines, const Shape& shape) {
  if (shape.is_mostly_numbers() && shape.is_pairs()) {
    throw InputError(
        "two columns of bare numbers may be labels and counts, or a spectrum: add --data counts "
        "or --data spectrum");
  }
  if (shape.is_mostly_numbers()) {
    for (const Line& line : lines) {
      if (!has_only_numbers(line)) continue;
      for (const std::string& cell : loose_cells(line.text)) {
        if (cell.starts_with("0.") || cell.ends_with('%')) {
          at_line(line.number, [&] { parse_copies(cell); });
        }
      }
    }
    throw InputError(
        "bare numbers may be counts of alleles or labels of genes: add --data counts or "
        "--data labels");
  }
  if (shape.is_mostly_pairs() && !first_recurs(lines)) return DataForm::counts;
  if (first_recurs(lines) && loose_cells(lines.front().text).size() == 1) {
    std::unordered_map<std::string, std::string_view> spellings;
    for (const Line& line : lines) {
      const auto known = spellings.try_emplace(lower_case(line.text), line.text).first->second;
      if (known != line.text) refuse_two_spellings(known, line.text);
    }
    return DataForm::labels;
  }
  throw InputError(fmt::format(
      "line {}: '{}' is no header that tells the form of the data: head the columns 'allele,count' "
      "or 'allele', or add --data counts, --data labels or --data spectrum",
      lines.front().number, lines.front().text));
}

}  // namespace

AlleleData bare_table(LineReader& reader, std::optional<DataForm> form) {
  std::vector<Line> lines;
  while (reader.next()) {
    const std::string_view text = trimmed(reader.line());
    if (loose_cells(text).empty() || text == "#" || text.starts_with("# ")) continue;
    lines.push_back({reader.line_number(), std::string(text)});
    check_table_size(lines.size());
  }
  if (lines.empty()) return {};
  const Shape shape(lines);
  if (!form) form = infer_form(lines, shape);
  AlleleData data;
  SampleBuilder sample;
  if (form == DataForm::labels) {
    read_labels(lines, shape, sample, data);
  } else if (form == DataForm::counts) {
    read_counts(lines, shape, sample, data);
  } else {
    Count room = kMaxSampleAlleles;
    each_pair(pairs_of(lines, data), [&](const std::string& copies, const std::string& alleles) {
      add_spectrum_row(sample, copies, alleles, room);
    });
  }
  data.samples.push_back(std::move(sample).finish());
  return data;
}

}  // namespace kingman::readers
