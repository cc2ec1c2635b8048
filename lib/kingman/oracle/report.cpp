#include "kingman/oracle/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cfloat>

#include "kingman/io/escape.hpp"
#include "kingman/io/json.hpp"
#include "kingman/io/junit.hpp"

namespace kingman {
namespace {

struct ApartCount {
  std::string_view key;
  std::string_view words;
  long ApartCounts::* count;
};

constexpr std::array<ApartCount, 6> kApartCounts = {{
    {"nan", "NaN or missing", &ApartCounts::nan},
    {"infinite", "infinite", &ApartCounts::infinite},
    {"negative", "negative", &ApartCounts::negative},
    {"flushed_to_zero", "flushed to zero", &ApartCounts::flushed_to_zero},
    {"nonzero", "nonzero for a true zero", &ApartCounts::nonzero},
    {"underflow", "below the range of doubles (these pass)", &ApartCounts::underflow},
}};

std::string error_text(double error) {
  return error >= DBL_MAX ? "inf" : fmt::format("{:.3g}", error);
}

std::string regimes_text(const std::vector<RegimeErrors>& regimes) {
  std::size_t width = std::string_view("regime").size();
  for (const RegimeErrors& row : regimes) width = std::max(width, row.regime.size());
  constexpr std::string_view kLine = "{:<{}} {:>7} {:>7} {:>8} {:>10} {:>10} {:>10} {:>10}\n";
  std::string text = fmt::format(kLine, "regime", width, "rows", "failed", "rounded", "peak ulps",
                                 "rms ulps", "peak rel", "rms rel");
  for (const RegimeErrors& row : regimes) {
    const long share = 100 * row.correctly_rounded / row.rows;  // down, so that 100% means all
    text += fmt::format(kLine, row.regime, width, row.rows, row.failed, fmt::format("{}%", share),
                        error_text(row.peak_ulps), error_text(row.rms_ulps),
                        error_text(row.peak_relative), error_text(row.rms_relative));
  }
  return text;
}

std::string counts_text(const ApartCounts& counts) {
  std::vector<std::string> parts;
  for (const auto& [key, words, count] : kApartCounts) {
    if (counts.*count > 0) parts.push_back(fmt::format("{} {}", counts.*count, words));
  }
  return parts.empty() ? "" : fmt::format("Counted apart: {}.\n", fmt::join(parts, ", "));
}

std::string finding_text(const Finding& finding) {
  return fmt::format("{} (line {})\n  got   {}\n  true  {}\n  error {} relative, {} ulps\n  {}\n",
                     finding.reason, finding.line, terminal_text(finding.value), finding.true_value,
                     error_text(finding.relative), error_text(finding.ulps), finding.command);
}

std::string draws_text(const DrawsResult& draws) {
  return fmt::format(
      "The largest gap between the cdfs is {:.3g}, at x = {}; a correct simulator stays below "
      "{:.3g}.\n"
      "These draws detect any law whose cdf is {:.3g} or more from the true one.\n",
      draws.distance, draws.at, draws.threshold, draws.detectable);
}

std::string lines(std::string_view label, const std::vector<std::string>& texts) {
  std::string joined;
  for (const std::string& text : texts)
    joined += fmt::format("{}: {}\n", label, terminal_text(text));
  return joined;
}

template <class Number>
std::string json_number(Number number) {
  return fmt::format("{}", number);
}

std::string json_or_null(const std::string& text) {
  return text.empty() ? "null" : json_string(text);
}

template <class Item, class Spell>
std::string json_objects(const std::vector<Item>& items, Spell spell) {
  std::vector<std::string> objects;
  objects.reserve(items.size());
  for (const Item& item : items) objects.push_back(json_object(spell(item)));
  return json_array(objects);
}

JsonMembers regime_members(const RegimeErrors& row) {
  return {{"regime", json_string(row.regime)},
          {"rows", json_number(row.rows)},
          {"failed", json_number(row.failed)},
          {"correctly_rounded", json_number(row.correctly_rounded)},
          {"peak_ulps", json_number(row.peak_ulps)},
          {"rms_ulps", json_number(row.rms_ulps)},
          {"peak_relative", json_number(row.peak_relative)},
          {"rms_relative", json_number(row.rms_relative)}};
}

JsonMembers finding_members(const Finding& finding) {
  return {
      {"reason", json_string(finding.reason)},         {"line", json_number(finding.line)},
      {"flags", json_string(finding.flags)},           {"value", json_string(finding.value)},
      {"true_value", json_string(finding.true_value)}, {"ulps", json_number(finding.ulps)},
      {"relative", json_number(finding.relative)},     {"command", json_string(finding.command)}};
}

std::string draws_json(const std::optional<DrawsResult>& draws) {
  if (!draws) return "null";
  return json_object({{"distance", json_number(draws->distance)},
                      {"at", json_string(draws->at)},
                      {"threshold", json_number(draws->threshold)},
                      {"detectable", json_number(draws->detectable)},
                      {"alpha", json_string(draws->alpha)}});
}

}  // namespace

std::string report_summary(const CheckReport& report) {
  if (!report.problems.empty()) {
    return fmt::format("FAILED {}: {}", report.quantity, terminal_text(report.problems.front()));
  }
  if (report.failed > 0) {
    return fmt::format("FAILED {}: {} of {} rows are outside the tolerance", report.quantity,
                       report.failed, report.rows);
  }
  return fmt::format("PASSED {}: {} {}", report.quantity, report.rows,
                     report.draws       ? "draws fit the law"
                     : report.rows == 1 ? "row is within the tolerance"
                                        : "rows are within the tolerance");
}

std::string report_text(const CheckReport& report) {
  std::string text = report_summary(report) + "\n";
  if (!report.problems.empty())
    text += lines("Also", {report.problems.begin() + 1, report.problems.end()});
  text += lines("Candidate", {report.source}) + lines("Tolerance", {report.tolerance});
  const auto add_paragraph = [&](const std::string& paragraph) {
    if (!paragraph.empty()) text += "\n" + paragraph;
  };
  if (!report.regimes.empty())
    add_paragraph(regimes_text(report.regimes) + counts_text(report.counts));
  for (const Finding& finding : report.findings) add_paragraph(finding_text(finding));
  if (report.draws) add_paragraph(draws_text(*report.draws));
  add_paragraph(lines("Diagnosis", report.diagnoses) + lines("Search", report.search) +
                lines("Note", report.notes) +
                (report.rerun.empty() ? "" : lines("Rerun", {report.rerun})));
  return text;
}

std::string report_json(const CheckReport& report) {
  JsonMembers counts;
  for (const auto& [key, words, count] : kApartCounts)
    counts.emplace_back(key, json_number(report.counts.*count));
  return json_object({{"schema", json_string("kingman.check/1")},
                      {"passed", report.passed() ? "true" : "false"},
                      {"quantity", json_string(report.quantity)},
                      {"source", json_string(report.source)},
                      {"tolerance", json_string(report.tolerance)},
                      {"rows", json_number(report.rows)},
                      {"failed", json_number(report.failed)},
                      {"problems", json_strings(report.problems)},
                      {"regimes", json_objects(report.regimes, regime_members)},
                      {"counts", json_object(counts)},
                      {"findings", json_objects(report.findings, finding_members)},
                      {"passing_atol", json_or_null(report.passing_atol)},
                      {"rerun", json_or_null(report.rerun)},
                      {"diagnoses", json_strings(report.diagnoses)},
                      {"smallest_failing_m", json_or_null(report.smallest_failing_m.value_or(""))},
                      {"largest_failing_t", json_or_null(report.largest_failing_t.value_or(""))},
                      {"search", json_strings(report.search)},
                      {"notes", json_strings(report.notes)},
                      {"draws", draws_json(report.draws)}}) +
         "\n";
}

std::string report_junit(const CheckReport& report) {
  std::vector<JunitCase> cases{{report.source, report.passed(), report_text(report)}};
  for (const RegimeErrors& row : report.regimes) {
    cases.push_back({row.regime, row.failed == 0,
                     fmt::format("{} of {} rows failed; the peak relative error is {}", row.failed,
                                 row.rows, error_text(row.peak_relative))});
  }
  return junit_xml("kingman.check/1 " + report.quantity, cases);
}

}  // namespace kingman
