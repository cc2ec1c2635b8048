#include "kingman/oracle/tolerance.hpp"

#include <fmt/format.h>

#include <cfloat>
#include <cmath>

#include "kingman/error.hpp"

namespace kingman {
namespace {

using Kind = Verdict::Kind;

double size_of(const Ball& ball) { return std::min(std::abs(ball.estimate()), DBL_MAX); }

/// The exponent of the gap between doubles at the true value.
long ulp_exponent(const Enclosure& truth, double nearest) {
  constexpr long kLeast = -1074;
  if (nearest == 0) return kLeast;
  int exponent = 0;
  if (std::abs(std::frexp(nearest, &exponent)) == 0.5 &&
      (truth - Rational::from_double(nearest)).sign() == (nearest > 0 ? -1 : 1)) {
    --exponent;  // it rounded up to a power of two
  }
  return std::max(exponent - 53L, kLeast);
}

Kind kind_of(const Claim& claim, const Enclosure& truth, const Verdict& verdict) {
  const bool is_zero = truth.is_exact() && truth.exact.is_zero();
  if (claim.value.sign() == -1 && truth.sign() != -1) return Kind::negative;
  if (is_zero) return claim.value.sign() == 0 ? Kind::ordinary : Kind::nonzero;
  if (std::abs(verdict.truth) < DBL_MIN) return verdict.passed ? Kind::underflow : Kind::ordinary;
  return claim.nearest == 0 ? Kind::flushed_to_zero : Kind::ordinary;
}

/// Whether |error| ≤ allowed. The exact parts settle what no ball can, such as 1 - 10^-1000000.
std::optional<bool> is_within(const Enclosure& error, const Enclosure& allowed) {
  const auto below = (allowed - error).sign();
  const auto above = (allowed + error).sign();
  if (below == -1 || above == -1) return false;
  return below && above ? std::optional(true) : std::nullopt;
}

}  // namespace

Tolerance::Tolerance(Flags& flags) : ulps_(take_real(flags, "ulps")) {
  const auto rtol = take_real(flags, "rtol");
  const auto atol = take_real(flags, "atol");
  if (ulps_ && (rtol || atol))
    throw InputError("ulps replaces rtol and atol; give one or the other");
  rtol_ = rtol.value_or(Rational(1, 1'000'000'000));
  atol_ = atol.value_or(Rational::from_double(DBL_MIN));
  atol_text_ = atol ? atol->decimal_or_fraction() : "2.2e-308";
  require_within_limit(first_precision() < 4 * kMaxDigits, "rtol asks for over 10,000 digits");
}

Precision Tolerance::first_precision() const {
  const Precision wanted = rtol_.denominator().bits() - rtol_.numerator().bits() + 20;
  return std::max(Rounding::binary64().first_precision(), wanted);
}

std::string Tolerance::description() const {
  if (ulps_) return fmt::format("|error| <= {} ulps", ulps_->decimal_or_fraction());
  return fmt::format("|error| <= {} + {}*|true|", atol_text_, rtol_.decimal_or_fraction());
}

std::optional<Verdict> Tolerance::compare(const Claim& claim, double half_unit,
                                          const Enclosure& truth, double nearest,
                                          Precision bits) const {
  Verdict verdict{.correctly_rounded = claim.nearest == nearest, .truth = nearest};
  const bool are_doubles = std::isfinite(claim.nearest) && std::isfinite(nearest);
  if (std::isnan(claim.nearest) || claim.value.infinite != 0 || truth.infinite != 0 ||
      (ulps_ && !are_doubles)) {
    verdict.passed = verdict.passes_as_printed = verdict.correctly_rounded;
    if (verdict.passed) return verdict;
    if (!std::isfinite(claim.nearest)) {
      verdict.kind = std::isnan(claim.nearest) ? Kind::nan : Kind::infinite;
    }
    verdict.absolute = verdict.relative = verdict.ulps = verdict.needed_atol = DBL_MAX;
    return verdict;
  }

  // In ulps, the text stands for the double that was printed; else for itself.
  bits += 64;
  const Ball true_ball = truth.ball(bits);
  const long ulp = are_doubles ? ulp_exponent(truth, nearest) : 0;
  const Ball double_error = exactly(are_doubles ? claim.nearest : 0, bits) - true_ball;
  const Ball error = abs(ulps_ ? double_error : claim.value.ball(bits) - true_ball);
  const Ball scaled = Ball(rtol_, bits) * abs(true_ball);
  const Ball allowed = ulps_ ? ldexp(Ball(*ulps_, bits), ulp) : Ball(atol_, bits) + scaled;
  std::optional<bool> passed;
  if (error.is_below(allowed) || allowed.is_below(error)) {
    passed = error.is_below(allowed);
  } else if (!ulps_) {
    passed = is_within(claim.value - truth, (nearest < 0 ? -truth : truth) * rtol_ + atol_);
  } else if (verdict.correctly_rounded && 2 * *ulps_ >= 1) {
    passed = true;
  } else {
    passed =
        is_within(Rational::from_double(claim.nearest) - truth, *ulps_ * pow(Rational(2), ulp));
  }
  if (!passed) return std::nullopt;

  verdict.passed = *passed;
  verdict.kind = kind_of(claim, truth, verdict);
  verdict.absolute = size_of(error);
  verdict.relative =
      size_of(error / (std::abs(nearest) < DBL_MIN ? exactly(DBL_MIN, bits) : true_ball));
  verdict.ulps = are_doubles                 ? size_of(ldexp(double_error, -ulp))
                 : verdict.correctly_rounded ? 0
                                             : DBL_MAX;
  verdict.passes_as_printed = verdict.passed || verdict.absolute <= size_of(allowed) + half_unit;
  if (!verdict.passed) verdict.needed_atol = size_of(error - scaled);
  return verdict;
}

std::optional<Rational> take_real(Flags& flags, std::string_view name) {
  const auto text = take_flag(flags, name);
  if (!text) return std::nullopt;
  Rational value;
  naming_errors(name, [&] { value = parse_real(*text, Inputs::decimal); });
  if (value < 0) throw InputError(fmt::format("{} must not be negative", name));
  return value;
}

std::string rounded_up(double value) {
  const Rational above = Rational::from_double(value) * Rational(1001, 1000);  // it is an estimate
  return try_round(above, Rounding::digits(2).toward(Rounding::Direction::up))->text;
}

}  // namespace kingman
