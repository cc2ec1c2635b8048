// check_draws(): the Dvoretzky–Kiefer–Wolfowitz bound, P[sup |F_n - F| > ε] ≤ 2 exp(-2nε²), with
// Massart's constant. It holds for every law, atoms included.

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "kingman/catalog/catalog.hpp"
#include "kingman/catalog/grid.hpp"
#include "kingman/error.hpp"
#include "kingman/io/table_reader.hpp"
#include "kingman/oracle/candidate.hpp"
#include "kingman/oracle/cdf_distance.hpp"
#include "kingman/oracle/tolerance.hpp"

namespace kingman {
namespace {

constexpr std::size_t kMaxOutputBytes = std::size_t{1} << 29U;
constexpr std::size_t kMaxDraws = 30'000'000;

class DrawsCheck {
 public:
  DrawsCheck(std::string_view quantity, std::string source, Flags flags) {
    const Entry& entry = find_entry(quantity);
    if (entry.kind == Entry::Kind::number) {
      throw InputError(fmt::format("{} is a single number, so it has no draws", entry.name));
    }
    alpha_ = take_real(flags, "alpha").value_or(Rational(1, 1'000'000));
    if (alpha_.is_zero() || alpha_ >= 1) throw InputError("alpha must be between 0 and 1");
    for (const std::string name : {"rtol", "atol", "ulps", "search", "timeout", "stat", "x"}) {
      if (flags.contains(name)) throw InputError(name + " does not apply to these draws");
    }
    if (flags.contains("inputs") && flags["inputs"] == "either") flags.erase("inputs");
    flags["stat"] = "mean";  // any that takes no x
    const Request request = parse_request(quantity, std::move(flags));
    if (request.grid->size() != 1)
      throw InputError("draws are judged at one parameter point, not a grid");
    parameters_ = grid_items(request)()->parameters;
    if (parameters_.x0 && parameters_.x0->size() > 1) {
      throw InputError("draws are judged for two types; give the first type's x0 and weight alone");
    }
    law_ = Evaluator(entry, Stat::cdf, parameters_).model();
    note_support();
    report = {std::string(entry.name), std::move(source),
              fmt::format("the Dvoretzky-Kiefer-Wolfowitz bound at alpha = {}",
                          alpha_.decimal_or_fraction())};
    report.notes = request.notes;
  }

  /// A CSV with one row, for the simulator to read.
  std::string parameters_csv() const {
    std::string header = "quantity";
    std::string row = report.quantity;
    for (const ParameterInfo& parameter : all_parameters()) {
      if (!parameter.is_set(parameters_)) continue;
      header.append(",").append(parameter.name);
      row.append(",").append(parameter.text(parameters_));
    }
    return header + "\n" + row + "\n";
  }

  void read(LineReader lines) {
    TableReader table(std::move(lines));
    std::optional<std::size_t> column;
    for (const std::string name : {"value", "x"}) {
      const auto has_name = [&](const Cells& cells) {
        return std::count(cells.begin(), cells.end(), name) > 0;
      };
      if (!column && table.find_header(has_name)) column = table.column(name);
    }
    // pandas heads a series that has no name with 0, beside its index.
    if (!column && table.find_header([](const Cells& cells) { return cells == Cells{"", "0"}; }))
      column = 1;
    if (!column) table.set_separator(kNoSeparator);
    for (bool is_first = true; table.next(); is_first = false) {
      const std::string text = table.number(column.value_or(0));
      try {
        add(text, table.line_number());
      } catch (const InputError& error) {
        const bool is_heading = is_first && !column && text.find_first_of("0123456789") != 0;
        if (!is_heading) table.fail(fmt::format("expected one draw a line, but {}", error.what()));
      }
    }
    if (report.rows == 0) throw InputError(table.name() + " has no draws");
  }

  void judge() {
    if (impossible_ > 0) {
      report.problems.push_back(fmt::format("{} of the draws cannot occur; the first is {}",
                                            impossible_, first_impossible_));
    }
    if (draws_.empty()) return;
    std::sort(draws_.begin(), draws_.end());
    const double log_ratio = log(Ball(2 / alpha_, 64)).estimate();
    const double threshold = std::sqrt(log_ratio / (2 * static_cast<double>(draws_.size())));
    const CdfDistance found = cdf_distance(law_, draws_, digits_, threshold);
    report.draws = {found.distance, fmt::format("{}", found.at), threshold,
                    2 * threshold + found.blur, alpha_.decimal_or_fraction()};
    if (found.distance > threshold) {
      report.problems.push_back(fmt::format(
          "the cdf of the draws is {:.3g} from the true one at x = {}, where chance allows {:.3g}",
          found.distance, found.at, threshold));
    } else if (report.draws->detectable >= 1) {
      report.problems.push_back(fmt::format(
          "{} draws, as they are printed, are too few to detect any fault", draws_.size()));
    }
  }

  CheckReport report;

 private:
  bool can_occur(double draw) const {
    if (!(draw >= 0) || std::isinf(draw)) return false;
    if (law_.index() == 1) return !upper_end_ || draw <= *upper_end_;
    return draw == std::floor(draw) && draw <= static_cast<double>(kMaxOutcome) &&
           support_.contains(static_cast<Count>(draw));
  }

  void add(const std::string& text, long line) {
    const double draw = read_claim(text).nearest;
    ++report.rows;
    if (can_occur(draw)) {
      require_within_limit(draws_.size() < kMaxDraws, "a check is limited to 30,000,000 draws");
      draws_.push_back(draw);
      digits_.add(text);
    } else if (impossible_++ == 0) {
      first_impossible_ = fmt::format("{}, on line {}", text.empty() ? "missing" : text, line);
    }
  }

  void note_support() {
    if (law_.index() == 0) {
      support_ = std::get<0>(law_)->support();
    } else if (const auto end = std::get<1>(law_)->upper_end()) {
      upper_end_ = nearest_double(*end);
    }
  }

  Rational alpha_;
  Parameters parameters_;
  Model law_;
  Range support_;
  std::optional<double> upper_end_;
  std::vector<double> draws_;
  PrintedDigits digits_;
  long impossible_ = 0;
  std::string first_impossible_;
};

}  // namespace

CheckReport check_draws(std::string_view quantity, LineReader draws, Flags flags) {
  DrawsCheck check(quantity, draws.name(), std::move(flags));
  check.read(std::move(draws));
  check.judge();
  return check.report;
}

CheckReport check_command_draws(std::string_view quantity, const std::vector<std::string>& command,
                                Flags flags) {
  const double timeout = take_timeout(flags);
  DrawsCheck check(quantity, command_line(command), std::move(flags));
  std::string input = check.parameters_csv();
  std::string output;
  const auto keep = [&](std::string_view bytes) {
    require_within_limit(output.size() + bytes.size() <= kMaxOutputBytes,
                         "the candidate printed over 512 MB; pass more draws as a file");
    output += bytes;
  };
  const ProcessResult result =
      run_process(command, [&] { return std::exchange(input, {}); }, keep, timeout);
  if (!result.succeeded()) {
    check.report.problems.push_back("the candidate " + ending(result, timeout));
    return check.report;
  }
  try {
    check.read(LineReader::from_text(std::move(output), "the candidate's output"));
  } catch (const InputError& error) {
    check.report.problems.emplace_back(error.what());
    return check.report;
  }
  check.judge();
  return check.report;
}

}  // namespace kingman
