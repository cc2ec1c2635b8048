#include "kingman/urn/random_rest.hpp"

#include <cmath>
#include <numbers>

namespace kingman {
namespace {

std::vector<Ball> rest_coefficients(const Urn& urn, std::span<const Ball> chances, Precision bits) {
  std::vector<Ball> coefficients;
  coefficients.reserve(chances.size());
  Ball total(urn.total(), bits);
  Ball share = lift(1, total);
  for (const Ball& chance : chances) {
    coefficients.push_back(share * chance);
    share *= total / (total + urn.draws);
    total += 1;
  }
  return coefficients;
}

}  // namespace

RandomRest::RandomRest(const Urn& urn, std::span<const Ball> chances, Precision bits)
    : factor_(rest_coefficients(urn, chances, bits), bits) {
  for (Count j = 0; j < std::ssize(chances); ++j) {
    logs_.push_back(chances[j].is_zero() ? -HUGE_VAL
                                         : factor_[j].log2_estimate() * std::numbers::ln2);
  }
}

Precision RandomRest::guard_bits() const { return std::lround(std::sqrt(logs_.size())) + 8; }

RandomRest::Tilted RandomRest::tilted(double log_g) const {
  const auto log_term = [&](Count j) { return logs_[j] + static_cast<double>(j) * log_g; };
  Count peak = 0;
  for (Count j = 1; j < std::ssize(logs_); ++j) {
    if (log_term(j) > log_term(peak)) peak = j;
  }
  double mass = 0;
  double first = 0;
  double second = 0;
  for (Count j = 0; j < std::ssize(logs_); ++j) {
    const double drop = log_term(j) - log_term(peak);
    if (drop < -20) continue;
    const double term = std::exp(drop);
    const auto offset = static_cast<double>(j - peak);
    mass += term;
    first += term * offset;
    second += term * offset * offset;
  }
  const double shift = first / mass;
  return {static_cast<double>(peak) + shift, second / mass - shift * shift};
}

}  // namespace kingman
