#include "kingman/ancestry/family_circle.hpp"

#include "kingman/urn/occupancy_circle.hpp"

#include <cmath>

namespace kingman {
namespace {

Circle circle_at(const FamilySeries& series, const Radius& radius, Count k) {
  return {-std::log1p(1 / radius.odds),
          std::sqrt(static_cast<double>(k) * radius.variance +
                    series.near_theta * radius.odds * (1 + radius.odds))};
}

Range run_from(const FamilySeries& series, Count genes, Count k, Count heading, Precision bits) {
  const Radius radius = series.saddle(genes, k);
  const Count length = run_length(circle_at(series, radius, k), radius.mean, bits);
  const Count reach = std::min({length / 2, k / 4, (genes - k) / 4});
  return {k + (heading - 1) * reach, k + (heading + 1) * reach};
}

}  // namespace

CoefficientRun coefficients_on_circle(const FamilySeries& series, Count genes, Count k,
                                      Count heading, Precision bits) {
  const Range ks = run_from(series, genes, k, heading, bits);
  // z^-N f^k g^θ with g = 1/(1-z), from those numbers or from bounds on their sizes.
  const auto terms = [&]<class Number>(const Number& z, const Number& g, const Number& f) {
    return Geometric<Number>{pow(z, Ball(-genes)) * pow(f, Ball(ks.first)) *
                                 pow(g, series.exact_theta.enclose(z.precision())),
                             f};
  };
  const auto at = [&](const ComplexBall& z) {
    const ComplexBall g = Ball(1) / (Ball(1) - z);
    return terms(z, g, z * g - pow(z, series.l));
  };
  // f = z(g - z^(l-1)), and |g| falls along the arc.
  const auto ceiling = [&](const ComplexBall& z, const Ball& rho) {
    const Ball g = 1 / abs(Ball(1) - z);
    return terms(rho, g, rho * gapped_series_ceiling(rho, g, series.l - 1));
  };
  const SeriesRun run{.count = ks.size(),
                      .at = at,
                      .ceiling = ceiling,
                      .outer = 0,
                      .guard_bits = std::ilogb(series.near_theta + static_cast<double>(genes)) + 8};
  const Count middle = (ks.first + ks.last) / 2;
  return {ks, constant_terms(run, circle_at(series, series.saddle(genes, middle), middle), bits)};
}

}  // namespace kingman
