#include "kingman/oracle/check.hpp"

#include <fmt/format.h>

#include "kingman/catalog/catalog.hpp"
#include "kingman/error.hpp"
#include "kingman/io/escape.hpp"
#include "kingman/oracle/diagnosis.hpp"
#include "kingman/oracle/missing_rows.hpp"
#include "kingman/oracle/plan.hpp"
#include "kingman/oracle/search.hpp"
#include "kingman/oracle/tally.hpp"

namespace kingman {
namespace {

/// Leaves the flags of a grid, in the paper's units.
CheckReport start_report(std::string_view quantity, std::string source, const Judge& judge,
                         Flags& flags) {
  CheckReport report{std::string(find_entry(quantity).name), std::move(source),
                     judge.tolerance().description()};
  if (flags.contains("alpha")) throw InputError("alpha applies only to draws");
  report.notes = convert_units(flags);
  add_implied_flags(quantity, flags);
  return report;
}

/// Returns the rows that fail.
std::vector<ResultRow> judge_rows(const Results& results, RowSpan rows, const Judge& judge,
                                  const Observer& observer, CheckReport& report) {
  ErrorTally tally;
  double done = 0;
  if (observer.progress) observer.progress(0);
  judge.judge(results, rows,
              [&](const Site& site, RowSpan some, std::span<const Verdict> verdicts) {
                tally.add(site, some, verdicts);
                done += static_cast<double>(some.size());
                if (observer.progress) observer.progress(done / static_cast<double>(rows.size()));
              });
  tally.write(results, judge.tolerance(), report);
  if (!tally.fails_by_printing_alone()) {
    if (auto diagnosis = diagnose(results, rows, tally.failing_rows(), judge)) {
      report.diagnoses.push_back(*std::move(diagnosis));
    }
  }
  return tally.failing_rows();
}

CheckReport check_candidate(std::string_view quantity, const Candidate& candidate, std::string name,
                            Flags flags, const Observer& observer) {
  const Judge judge(flags);
  const bool searches = take_flag(flags, "search").has_value();
  CheckReport report = start_report(quantity, std::move(name), judge, flags);
  Results results = plan_rows(find_entry(quantity), flags, report.notes);
  const Answers answers = candidate(results);
  if (!answers.problem.empty()) report.problems.push_back(answers.problem);
  const RowSpan rows = results.rows;
  std::vector<ResultRow> suspects =
      judge_rows(results, rows.first(answers.count), judge, observer, report);
  if (searches) {
    const RowSpan unanswered = rows.subspan(answers.count);
    suspects.insert(suspects.end(), unanswered.begin(), unanswered.end());
    search_limits(results, suspects, flags.contains("x"), candidate, judge, report);
  }
  return report;
}

}  // namespace

CheckReport check_results(std::string_view quantity, LineReader results, Flags flags,
                          const Observer& observer) {
  for (const std::string name : {"search", "timeout"}) {
    if (flags.contains(name)) throw InputError(name + " needs a candidate to run, after --");
  }
  const Judge judge(flags);
  CheckReport report = start_report(quantity, results.name(), judge, flags);
  const ResultsFile file = read_results(find_entry(quantity), std::move(results), flags);
  report.notes.insert(report.notes.end(), file.notes.begin(), file.notes.end());
  report_missing_rows(file, flags, judge, report);
  judge_rows(file.results, file.results.rows, judge, observer, report);
  return report;
}

CheckReport check_command(std::string_view quantity, const std::vector<std::string>& command,
                          Flags flags, const Observer& observer) {
  std::string settings;
  for (const std::string name : {"rtol", "atol", "ulps", "inputs"}) {
    if (flags.contains(name)) settings += fmt::format(" --{} {}", name, shell_word(flags[name]));
  }
  const Candidate candidate = program_candidate(command, take_timeout(flags));
  CheckReport report =
      check_candidate(quantity, candidate, command_line(command), std::move(flags), observer);
  if (report.failed > 0) {
    report.rerun = fmt::format("kingman check {} {}{} -- {}", report.quantity,
                               report.findings.front().flags, settings, report.source);
  }
  return report;
}

CheckReport check_function(std::string_view quantity, const CandidateFunction& candidate,
                           std::string name, Flags flags) {
  return check_candidate(quantity, function_candidate(candidate), std::move(name), std::move(flags),
                         {});
}

}  // namespace kingman
