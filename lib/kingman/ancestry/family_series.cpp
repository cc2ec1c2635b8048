#include "kingman/ancestry/family_series.hpp"

#include <cmath>

namespace kingman {

Radius::Radius(Count l, double log_odds) : odds(std::exp(log_odds)) {
  if (l == 1) {
    log_f = 2 * log_odds - std::log1p(odds);
    mean = 2 + odds;
    variance = odds * (1 + odds);
    return;
  }
  const auto size = static_cast<double>(l);
  const double share = std::exp(-(size - 1) * std::log1p(1 / odds)) / (1 + odds);  // of z^l
  log_f = log_odds + std::log1p(-share);
  const double excess = (odds - (size - 1) * share) / (1 - share);
  mean = 1 + excess;
  variance =
      (odds * (1 + 2 * odds) - (size - 1) * (size - 1) * share) / (1 - share) - excess * excess;
}

FamilySeries::FamilySeries(Count size, Real mutation, Precision bits)
    : l(size),
      exact_theta(std::move(mutation)),
      theta(exact_theta.enclose(bits)),
      near_theta(theta.estimate()) {}

Radius FamilySeries::saddle(double genes, const std::function<double(double)>& families) const {
  // Half a gene more keeps the radius positive where every family must have the least size.
  double middle = 0;
  for (int halvings = 0; halvings < 20; ++halvings) {
    const Radius radius(l, middle);
    const double mean = families(radius.log_f) * radius.mean + near_theta * radius.odds;
    middle += std::ldexp(mean < genes + 0.5 ? 32.0 : -32.0, -halvings);
  }
  return {l, middle};
}

Radius FamilySeries::saddle(Count genes, Count k) const {
  return saddle(static_cast<double>(genes), [k](double) { return static_cast<double>(k); });
}

CoefficientBound FamilySeries::bound(const Radius& radius) const {
  const Ball odds = exactly(radius.odds, theta.precision());
  Ball rho = odds / (odds + 1);
  Ball f = l == 1 ? odds * rho : odds - pow(rho, l);
  return {std::move(rho), std::move(f), exp(theta * log1p(odds))};
}

}  // namespace kingman
