#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kingman/io/junit.hpp"
#include "kingman/verify/verify.hpp"

namespace kingman::verify {
namespace {

/// The columns that every layout starts with, then those named in `more`.
template <class AddMore>
void write_rows(const std::vector<Result>& results, RowSink& sink,
                std::initializer_list<const char*> more, AddMore add_more) {
  std::vector<Column> columns{{"id"}, {"equations"}, {"status"}, {"cases", Column::Kind::number}};
  for (const char* name : more) columns.push_back({name});
  Rows rows;
  for (const Result& result : results) {
    rows.add({result.id, fmt::format("{}", fmt::join(result.equations, " ")),
              name_of(result.status), std::to_string(result.cases)});
    add_more(result, rows);
  }
  sink.begin(columns);
  sink.write(rows);
  sink.end();
}

const std::string& detail(const Result& result) {
  return result.counterexample.empty() ? result.grid : result.counterexample;
}

}  // namespace

std::string_view name_of(Status status) {
  if (status == Status::proved) return "proved";
  if (status == Status::verified) return "verified";
  return status == Status::erratum_confirmed ? "erratum-confirmed" : "failed";
}

void write_results(const std::vector<Result>& results, RowSink& sink) {
  write_rows(results, sink, {"grid", "counterexample", "statement"},
             [](const Result& result, Rows& rows) {
               rows.add({result.grid, result.counterexample, result.statement});
             });
}

void write_brief_results(const std::vector<Result>& results, RowSink& sink) {
  write_rows(results, sink, {"grid or counterexample"},
             [](const Result& result, Rows& rows) { rows.add(detail(result)); });
}

std::string junit_report(const std::vector<Result>& results) {
  std::vector<JunitCase> cases;
  cases.reserve(results.size());
  for (const Result& result : results) {
    cases.push_back(
        {result.id, result.status != Status::failed,
         fmt::format("{}, {} cases: {}", name_of(result.status), result.cases, detail(result))});
  }
  return junit_xml("kingman verify", cases);
}

std::string summary(const std::vector<Result>& results) {
  std::string text;
  for (const Status status :
       {Status::proved, Status::verified, Status::erratum_confirmed, Status::failed}) {
    const auto count = std::count_if(results.begin(), results.end(),
                                     [&](const Result& result) { return result.status == status; });
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name_of(status));
  }
  return text;
}

}  // namespace kingman::verify
