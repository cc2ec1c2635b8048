#include "kingman/io/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <chrono>

#include "kingman/error.hpp"
#include "kingman/io/escape.hpp"
#include "kingman/number/text.hpp"

namespace kingman {
namespace {

using Kind = Column::Kind;

/// 2.5e-7 as 2.5 \times 10^{-7}.
std::string latex_number(std::string_view text) {
  if (text.ends_with("Infinity")) return text.front() == '-' ? "$-\\infty$" : "$\\infty$";
  const std::size_t mark = text.find('e');
  if (text.find_first_not_of("0123456789+-./e") != std::string_view::npos ||
      mark + 1 == text.size()) {
    return latex_text(text);
  }
  if (mark == std::string_view::npos) return fmt::format("${}$", text);
  return fmt::format("${} \\times 10^{{{}}}$", text.substr(0, mark),
                     text.substr(mark + (text[mark + 1] == '+' ? 2 : 1)));
}

/// Every format but the aligned table is fixed text around escaped cells.
class TextWriter final : public RowSink {
 public:
  TextWriter(Format format, Output& output, std::string schema)
      : format_(format), output_(output), schema_(std::move(schema)) {}

  void begin(const std::vector<Column>& columns) override {
    std::string header;
    std::string rule;
    for (const Column& column : columns) {
      const bool is_first = slots_.empty();
      const std::string name = escaped(column.name, Kind::text);
      Slot& slot = slots_.emplace_back(column.kind, before_cell(is_first));
      header += slot.before + name;
      if (format_ == Format::json) slot.before += name + ": ";
      slot.spelled = slot.before + escaped("", column.kind);
      const bool is_number = column.kind == Kind::number;
      rule += format_ == Format::latex ? (is_number ? "r" : "l") : (is_number ? "|--:" : "|---");
    }
    header += after_row();
    if (format_ == Format::json) {
      header = fmt::format("{{\"schema\": {}, \"rows\": [", json_string(schema_));
    } else if (format_ == Format::markdown) {
      header += rule + "|\n";
    } else if (format_ == Format::latex) {
      header = fmt::format("\\begin{{tabular}}{{{}}}\n\\hline\n{}\\hline\n", rule, header);
    }
    output_.write(header);
  }

  void write(const Rows& rows) override {
    const bool is_delimited = format_ == Format::csv || format_ == Format::tsv;
    text_.clear();
    for (std::size_t index = 0; index < rows.cell_count(); has_rows_ = true) {
      if (format_ == Format::json && has_rows_) text_ += ',';
      for (Slot& slot : slots_) {
        const std::string_view cell = rows[index++];
        if (is_delimited && slot.kind != Kind::text) {
          text_.append(slot.before).append(cell);
          continue;
        }
        if (cell != slot.cell) {  // most columns repeat from row to row
          slot.cell = cell;
          slot.spelled.assign(slot.before).append(escaped(cell, slot.kind));
        }
        text_ += slot.spelled;
      }
      text_ += after_row();
    }
    output_.write(text_);
  }

  void end() override {
    if (format_ == Format::json) output_.write("\n]}\n");
    if (format_ == Format::latex) output_.write("\\hline\n\\end{tabular}\n");
  }

 private:
  struct Slot {
    Slot(Kind kind, std::string_view before) : kind(kind), before(before) {}

    Kind kind;
    std::string before;
    std::string cell;
    std::string spelled;
  };

  std::string_view before_cell(bool is_first) const {
    if (format_ == Format::json) return is_first ? "\n  {" : ", ";
    if (format_ == Format::markdown) return is_first ? "| " : " | ";
    if (is_first) return "";
    if (format_ == Format::latex) return " & ";
    return format_ == Format::csv ? "," : "\t";
  }

  std::string_view after_row() const {
    if (format_ == Format::json) return "}";
    if (format_ == Format::markdown) return " |\n";
    return format_ == Format::latex ? " \\\\\n" : "\n";
  }

  std::string escaped(std::string_view cell, Kind kind) const {
    if (format_ == Format::json) return json_string(cell);
    if (cell.empty()) return "";
    if (format_ == Format::markdown) {
      return kind == Kind::expression ? fmt::format("`{}`", cell) : markdown_text(cell);
    }
    if (format_ == Format::latex) {
      if (kind == Kind::expression) return fmt::format("${}$", cell);
      return kind == Kind::number ? latex_number(cell) : latex_text(cell);
    }
    return spreadsheet_text(cell, format_ == Format::csv ? ',' : '\t');
  }

  Format format_;
  Output& output_;
  std::string schema_;
  std::vector<Slot> slots_;
  std::string text_;
  bool has_rows_ = false;
};

/// Holds back the first rows to learn the widths, which later can only grow.
class AlignedWriter final : public RowSink {
 public:
  explicit AlignedWriter(Output& output) : output_(output) {}

  void begin(const std::vector<Column>& columns) override {
    columns_ = columns;
    widths_.resize(columns.size());
    for (const Column& column : columns) hold(terminal_text(column.name));
    deadline_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  }

  void write(const Rows& rows) override {
    for (std::size_t index = 0; index < rows.cell_count(); ++index) {
      const bool is_text = columns_[index % columns_.size()].kind == Kind::text;
      hold(is_text ? terminal_text(rows[index]) : std::string(rows[index]));
    }
    if (held_.size() > 20'000 || std::chrono::steady_clock::now() > deadline_) end();
  }

  void end() override {
    std::string text;
    for (std::size_t index = 0; index < held_.size(); ++index) {
      const std::size_t column = index % columns_.size();
      const bool is_last = column + 1 == columns_.size();
      const std::size_t padding = widths_[column] - width(held_[index]);
      // The last column, the value, is flush left so that its leading digits line up.
      if (columns_[column].kind == Kind::number && !is_last) {
        text.append(padding, ' ').append(held_[index]).append(2, ' ');
      } else {
        text.append(held_[index]).append(padding + 2, ' ');
      }
      if (is_last) text.erase(text.find_last_not_of(' ') + 1).append(1, '\n');
    }
    held_.clear();
    output_.write(text);
  }

 private:
  /// In code points.
  static std::size_t width(std::string_view text) {
    return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xc0) != 0x80; });
  }

  void hold(std::string cell) {
    std::size_t& widest = widths_[held_.size() % columns_.size()];
    widest = std::max(widest, width(cell));
    held_.push_back(std::move(cell));
  }

  Output& output_;
  std::vector<Column> columns_;
  std::vector<std::size_t> widths_;
  std::vector<std::string> held_;
  std::chrono::steady_clock::time_point deadline_;
};

struct FormatName {
  Format format;
  std::string_view name;
  std::string_view extension;
};

constexpr std::array<FormatName, 6> kFormats{{{Format::table, "table", ".txt"},
                                              {Format::csv, "csv", ".csv"},
                                              {Format::tsv, "tsv", ".tsv"},
                                              {Format::json, "json", ".json"},
                                              {Format::markdown, "markdown", ".md"},
                                              {Format::latex, "latex", ".tex"}}};

}  // namespace

Format parse_format(std::string_view name) {
  for (const FormatName& known : kFormats) {
    if (known.name == name) return known.format;
  }
  throw InputError(
      fmt::format("unknown format '{}': use table, csv, tsv, json, markdown or latex", name));
}

std::optional<Format> format_of_extension(std::string_view path) {
  const std::string lower = lower_case(path);
  for (const FormatName& known : kFormats) {
    if (lower.ends_with(known.extension)) return known.format;
  }
  return std::nullopt;
}

std::unique_ptr<RowSink> make_writer(Format format, Output& output, std::string schema) {
  if (format == Format::table) return std::make_unique<AlignedWriter>(output);
  return std::make_unique<TextWriter>(format, output, std::move(schema));
}

}  // namespace kingman
