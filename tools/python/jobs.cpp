// The commands that give a table or a report.

#include <charconv>
#include <cmath>

#include "kingman/api/instance.hpp"
#include "kingman/catalog/catalog.hpp"
#include "kingman/infer/infer.hpp"
#include "kingman/number/parse.hpp"
#include "kingman/testing.hpp"
#include "kingman/verify/verify.hpp"
#include "module.hpp"
#include "released.hpp"

namespace kingman::python {
namespace {

template <class T>
std::optional<T> read_all(std::string_view cell) {
  T value{};
  const auto [end, error] = std::from_chars(cell.begin(), cell.end(), value);
  return error == std::errc() && end == cell.end() ? std::optional(value) : std::nullopt;
}

/// The nearest double, and NaN for an empty cell. None for a vector or a symbol.
std::optional<double> read_real(std::string_view cell) {
  if (cell.empty()) return NAN;
  if (const auto value = read_all<double>(cell)) return value;
  if (cell.find_first_not_of("0123456789+-./e") != std::string_view::npos) return std::nullopt;
  return nearest_double(parse_rational(cell));
}

/// A column, if read() takes all its cells. Most cells repeat the one above.
template <class T, class Read>
std::optional<std::vector<T>> read_column(const Table& table, std::size_t column, Read read) {
  std::vector<T> values;
  values.reserve(table.row_count());
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    const std::string_view cell = table.cell(row, column);
    const bool repeats = row > 0 && cell == table.cell(row - 1, column);
    std::optional<T> value = repeats ? values.back() : read(cell);
    if (!value) return std::nullopt;
    values.push_back(*std::move(value));
  }
  return values;
}

py::object to_column(const Table& table, std::size_t column, bool has_text_values) {
  const Column& heading = table.columns()[column];
  const bool is_value = heading.name.starts_with("value");
  if (heading.kind == Column::Kind::number && !(is_value && has_text_values)) {
    if (auto whole = is_value ? std::nullopt : read_column<long>(table, column, read_all<long>)) {
      return to_array(*std::move(whole));
    }
    if (auto real = read_column<double>(table, column, read_real)) {
      return to_array(*std::move(real));
    }
  }
  return py::cast(*read_column<py::str>(
      table, column, [](std::string_view cell) { return std::optional(py::str(cell)); }));
}

/// Numbers as int64 or float64 arrays, and text as lists.
py::dict to_columns(const Table& table, bool has_text_values = false) {
  py::dict columns;
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    const std::string& name = table.columns()[column].name;
    if (name != "hex") columns[name.c_str()] = to_column(table, column, has_text_values);
  }
  return columns;
}

/// What the command line says on stderr goes to the logger "kingman".
Observer logging_observer() {
  return {.note = [](const std::string& note) {
    const py::gil_scoped_acquire lock;
    py::module_::import("logging").attr("getLogger")("kingman").attr("warning")("%s", note);
  }};
}

template <class Write>
Table tabulated(Write write) {
  return released([&] {
    clean_up_at_thread_exit();
    Table table;
    write(table);
    return table;
  });
}

py::dict table(std::string_view quantity, const py::dict& keywords) {
  const Flags flags = to_flags(keywords);
  const Table rows = tabulated(
      [&](RowSink& sink) { evaluate(parse_request(quantity, flags), sink, logging_observer()); });
  return to_columns(rows, !flags.contains("round"));
}

py::dict infer_file(const std::optional<std::string>& path, const py::dict& keywords) {
  const Flags flags = to_flags(keywords);
  const Table rows =
      tabulated([&](RowSink& sink) { infer(path, flags, sink, logging_observer()); });
  return to_columns(rows, !flags.contains("round"));
}

/// Each allele is a label and the text of its count.
py::dict infer_alleles(const std::vector<std::pair<std::string, std::string>>& alleles,
                       const py::dict& keywords) {
  const Flags flags = to_flags(keywords);
  const Table rows = tabulated([&](RowSink& sink) {
    SampleBuilder sample;
    for (const auto& [label, count] : alleles) sample.add(label, parse_copies(count));
    infer({std::move(sample).finish()}, flags, sink, logging_observer());
  });
  return to_columns(rows, !flags.contains("round"));
}

py::dict verify_identities(const std::vector<std::string>& ids, const py::dict& keywords) {
  Flags flags = to_flags(keywords);
  const verify::VerifyRequest request{ids, take_count(flags, "max-m", 0, verify::kLargestMaxM),
                                      take_threads(flags)};
  return to_columns(tabulated([&](RowSink& sink) {
    verify::write_results(verify::run(request, logging_observer()), sink);
  }));
}

/// A question as keyword arguments. One frequency stands for two types, so it is no list.
py::dict keywords_of(const Entry& entry, const Question& question) {
  py::dict keywords;
  const auto add = [&](std::string name, bool is_whole, bool is_vector) {
    py::list values;
    for (const double value : question.values(name)) {
      values.append(is_whole && std::isfinite(value) ? py::cast(static_cast<Count>(value))
                                                     : py::cast(value));
    }
    if (values.empty()) return;
    std::ranges::replace(name, '-', '_');
    const bool is_list = values.size() > 1 || (is_vector && is_whole);
    keywords[name.c_str()] = is_list ? py::object(values) : py::object(values[0]);
  };
  for (const ParameterInfo& info : all_parameters()) {
    add(std::string(info.name), takes_whole_numbers(info.name), info.is_vector());
  }
  add("x", entry.kind == Entry::Kind::discrete, false);
  return keywords;
}

/// Whether it passed, and the report.
std::pair<bool, std::string> check_callable(std::string_view quantity, const py::function& answer,
                                            const std::string& name, const py::dict& keywords) {
  const Flags flags = to_flags(keywords);
  const Entry& entry = find_entry(quantity);
  const auto candidate = [&](const Question& question) {
    const py::gil_scoped_acquire lock;
    return answer(keywords_of(entry, question)).cast<double>();
  };
  const CheckReport report =
      released([&] { return check(quantity, candidate, {flags.begin(), flags.end()}, name); });
  return {report.passed(), report_text(report)};
}

}  // namespace

void bind_jobs(py::module_& module) {
  module.def("table", table);
  module.def("infer_file", infer_file);
  module.def("infer_alleles", infer_alleles);
  module.def("check", check_callable);
  module.def("verify", verify_identities);
}

}  // namespace kingman::python
