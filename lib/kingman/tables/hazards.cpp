#include "kingman/tables/hazards.hpp"

#include <array>
#include <cfloat>
#include <cmath>

#include "kingman/error.hpp"
#include "kingman/lineages/lineage_law.hpp"
#include "kingman/tables/regime.hpp"

namespace kingman {
namespace {

/// The errata are evaluated up to this sample size.
constexpr Count kLargestAsPrinted = 12;

/// By Arb, since std::lgamma() writes to a global.
double lngamma(double x) { return log_gamma(exactly(x, 64)).estimate(); }

/// The logarithm of the largest term of (2.3), for 1 ≤ x ≤ m and t > 0.
double log_largest_term(Count size, double theta, double t, Count outcome) {
  const auto m = static_cast<double>(size);
  const auto x = static_cast<double>(outcome);
  const auto log_term = [&](double i) {
    const double sampled = size == kInfinite ? 0
                                             : lngamma(m + 1) - lngamma(m - i + 1) +
                                                   lngamma(theta + m) - lngamma(theta + m + i);
    return std::log(2 * i - 1 + theta) - i * (i - 1 + theta) * t / 2 + sampled - lngamma(x + 1) -
           lngamma(i - x + 1) + lngamma(x + theta + i - 1) - lngamma(x + theta);
  };
  // The terms rise and then fall.
  double low = x;
  for (double high = std::min(m, x + 8 / t); low < high;) {
    const double i = std::floor((low + high) / 2);
    if (log_term(i + 1) > log_term(i)) {
      low = i + 1;
    } else {
      high = i;
    }
  }
  return log_term(low);
}

bool cancels(const Parameters& at, Count outcome, const Rational& t) {
  const Count m = at.m.value_or(kInfinite);
  const Count x = std::max(outcome, 1L);
  if (x > m || t <= 0) return false;
  const Ball sum = LineageLaw(m, at.theta->value, t).balls({x, x}, 53).front();
  const double log_term = log_largest_term(m, at.theta->value.estimate(), t.estimate(), x);
  return log_term - sum.log2_estimate() * std::log(2.0) > std::log(1e6);
}

bool overflows(const Parameters& at, Count x) {
  const Count size = sample_size(at);
  const auto m = static_cast<double>(size == kInfinite ? x : size);
  const double start = std::max(
      1.0, (at.theta ? at.theta->value.estimate() : 0) + static_cast<double>(at.n.value_or(0)));
  return m > 0 && lngamma(start + 2 * m) - lngamma(start + m) > std::log(DBL_MAX);
}

bool doubles_hold(const Parameters& at, const Outcomes& xs) {
  Parameters in_doubles;
  for (const ParameterInfo& parameter : all_parameters()) {
    if (parameter.is_set(at)) parameter.set(in_doubles, parameter.text(at), Inputs::binary64);
  }
  const auto is_double = [](const Rational& x) {
    return Rational::from_double(nearest_double(x)) == x;
  };
  const auto* point = std::get_if<Point>(&xs);
  return in_doubles == at &&
         (point == nullptr || std::all_of(point->begin(), point->end(), is_double));
}

/// Empty where the erratum is not evaluated.
std::vector<Rounded> as_printed(const Entry& entry, Stat stat, const Parameters& at,
                                const Outcomes& xs) {
  if (!entry.erratum || sample_size(at) > kLargestAsPrinted) return {};
  try {
    return Evaluator(entry, stat, at, Route::as_printed).round(xs, Rounding::digits(kTableDigits));
  } catch (const Error&) {  // the printed formula does not cover these parameters
    return {};
  }
}

}  // namespace

const std::vector<std::pair<std::string, std::string>>& hazard_meanings() {
  static const std::vector<std::pair<std::string, std::string>> meanings{
      {"cancellation",
       "a term of the alternating series (2.3) that underlies the row is over a million times its "
       "sum"},
      {"overflow",
       "the rising factorial (theta+m)_(m), which the plain formulas divide by, overflows a "
       "double"},
      {"underflow", "the value is not 0, but is below the smallest normal double"},
      {"boundary", "x is an end of the support or off it, t is 0, or the value is 0 or infinite"},
      {"theta-0", "theta is 0, where two rates coincide"},
      {"theta-1", "theta is 1, where the first term of the series reads 0/0"},
      {"erratum",
       "the formula as the preprint prints it gives another value (tried for samples of up to 12)"},
      {"decimal-input", "no double holds one of the inputs; the value is for the decimal"}};
  return meanings;
}

std::vector<std::string> hazards(const Entry& entry, Stat stat, const Evaluator& evaluator,
                                 const Outcomes& xs, std::span<const Rounded> decimals,
                                 std::span<const double> doubles) {
  const Parameters& at = evaluator.parameters();
  const auto* range = std::get_if<Range>(&xs);
  const auto* point = std::get_if<Point>(&xs);
  const Range support = range != nullptr ? evaluator.support() : Range{};
  const std::vector<Rounded> printed = as_printed(entry, stat, at, xs);
  const bool has_exact_inputs = doubles_hold(at, xs);
  const bool has_series = at.theta && (takes_outcome(stat) || stat == Stat::value);
  const Rational t = at.t ? at.t->value : point != nullptr ? point->front() : 0;

  std::vector<std::string> rows(decimals.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Count x = range != nullptr ? range->first + static_cast<Count>(row) : 0;
    const bool is_zero = decimals[row].text == "0";
    const bool is_at_end = range != nullptr && (x <= support.first || x >= support.last);
    const std::array raised = {
        has_series && !is_zero && cancels(at, at.y.value_or(at.r.value_or(x)), t),
        overflows(at, x),
        !is_zero && std::abs(doubles[row]) < DBL_MIN,
        is_at_end || is_zero || decimals[row].text.ends_with("Infinity") || (at.t && t.is_zero()),
        at.theta && at.theta->value == 0,
        at.theta && at.theta->value == 1,
        !printed.empty() && printed[row].text != decimals[row].text,
        !has_exact_inputs};
    for (std::size_t flag = 0; flag < raised.size(); ++flag) {
      if (raised[flag])
        rows[row].append(rows[row].empty() ? "" : " ").append(hazard_meanings()[flag].first);
    }
  }
  return rows;
}

}  // namespace kingman
