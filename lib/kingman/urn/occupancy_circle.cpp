#include "kingman/urn/occupancy_circle.hpp"

#include <cmath>

#include "kingman/urn/product.hpp"

namespace kingman {

Ball gapped_series_ceiling(const Ball& radius, const Ball& g, Count l) {
  // G - z^l = 1 + … + z^(l-1) + z^(l+1) G.
  const Ball hole = pow(radius, l);
  Ball least = g + hole;
  arb_min(least.get(), least.get(), ((1 - hole) / (1 - radius) + hole * radius * g).get(),
          least.precision());
  return least;
}

OccupancyCircle::OccupancyCircle(Urn urn, Count l, std::span<const Ball> chances, Precision bits)
    : OccupancyCircle(std::move(urn), l) {
  random_rest_.emplace(urn_, chances, bits + bits / 8 + guard_bits() + 48);
}

std::vector<Ball> OccupancyCircle::probabilities(Range us, Precision bits) const {
  std::vector<Ball> values;
  while (!us.empty()) {
    Range run = us;
    for (const bool at_start : {true, false}) {
      const Saddle end = saddle(at_start ? run.first : run.last);
      run.last = std::min(run.last, run.first + run_length(end.circle, end.drift, bits) - 1);
    }
    append_run(run, saddle((run.first + run.last) / 2).circle, bits, values);
    us.first = run.last + 1;
  }
  return values;
}

/// F_u and F_{u+1}/F_u, from z, G and B or from bounds on their sizes.
template <class Number>
Geometric<Number> OccupancyCircle::series(Count u, const Number& z, const Number& g,
                                          const Number& b) const {
  Number rest = pow(g, Ball(urn_.rest, z.precision()));
  if (random_rest_) rest *= random_rest_->factor()(g);
  return {pow(z, Ball(u * l_ - urn_.draws)) * pow(b, Ball(urn_.types - u)) * rest,
          pow(z, Ball(l_)) / b};
}

/// A bound on |B| on the circle that rises with g = |G|, and so falls along the arc.
Ball OccupancyCircle::cell_ceiling(const Ball& radius, const Ball& g) const {
  // For l = 0, B = z(G + G² + … + G^w).
  if (l_ == 0) return radius * g * (pow(g, urn_.weight) - 1) / (g - 1);
  return gapped_series_ceiling(radius, g, l_);
}

void OccupancyCircle::append_run(Range us, const Circle& circle, Precision bits,
                                 std::vector<Ball>& values) const {
  const auto geometric = [](const ComplexBall& z) { return Ball(1) / (Ball(1) - z); };
  const SeriesRun run{.count = us.size(),
                      .at =
                          [&](const ComplexBall& z) {
                            const ComplexBall g = geometric(z);
                            return series(us.first, z, g, pow(g, urn_.weight) - pow(z, l_));
                          },
                      .ceiling =
                          [&](const ComplexBall& z, const Ball& radius) {
                            const Ball g = abs(geometric(z));
                            return series(us.first, radius, g, cell_ceiling(radius, g));
                          },
                      .outer = 0,
                      .guard_bits = guard_bits()};
  Ball factor = scale(us.first, bits + guard_bits());
  Count u = us.first;
  for (const Ball& term : constant_terms(run, circle, bits)) {
    values.push_back(factor * term);
    factor *= urn_.types - u;
    factor /= ++u;
  }
}

std::optional<Ball> OccupancyCircle::bound_from(Count u, Tail side) const {
  // A constant term is at most F(ρ), and C(n,u) F_u(ρ) is log-concave in u.
  const Precision bits = 48 + guard_bits();
  const Ball radius = exp(exactly(saddle(u).circle.log_radius, bits));
  const Ball g = 1 / (1 - radius);
  const auto [first, step] = series(u, radius, g, pow(g, urn_.weight) - pow(radius, l_));
  const Ball gap = 1 - (side == Tail::upper ? step * (urn_.types - u) / (u + 1)
                                            : u / (step * (urn_.types - u + 1)));
  return gap.is_positive() ? std::optional(scale(u, bits) * first / gap) : std::nullopt;
}

OccupancyCircle::Saddle OccupancyCircle::saddle(Count u) const {
  const auto l = static_cast<double>(l_);
  const auto weight = static_cast<double>(urn_.weight);
  const auto cells = static_cast<double>(urn_.types - u);
  const double rest = urn_.rest.estimate();
  // The mean and variance of the powers of z in B^(n-u) G^c, and the mean in B alone.
  struct Tilted {
    double mean, variance, cell_mean;
  };
  const auto tilted = [&](double log_radius) {
    const double odds = 1 / std::expm1(-log_radius);
    const double log_hole = l * log_radius - weight * std::log1p(odds);
    const double hole = std::exp(log_hole);
    const double kept = -std::expm1(log_hole);
    const double mean = (weight * odds - l * hole) / kept;
    const double square = (weight * odds * (1 + odds + weight * odds) - l * l * hole) / kept;
    const auto more = random_rest_ ? random_rest_->tilted(std::log1p(odds)) : RandomRest::Tilted{};
    const double others = (rest + more.mean) * odds;
    return Tilted{
        cells * mean + others,
        cells * (square - mean * mean) + others * (1 + odds) + more.variance * odds * odds, mean};
  };
  // Where the lowest power is the one wanted, the saddle is at 0; this stays off it.
  const double target =
      std::max(static_cast<double>(urn_.draws - u * l_), (l_ == 0 ? cells : 0) + 0.5);
  const auto log_radius = [](double v) { return -std::exp(-v); };
  const double root =
      solve_increasing([&](double v) { return tilted(log_radius(v)).mean; }, target, -4, 20);
  const Tilted law = tilted(log_radius(root));
  return {{log_radius(root), std::sqrt(std::max(law.variance, 0.25))}, law.cell_mean - l};
}

/// C(n,u) / w(c + nw, m).
Ball OccupancyCircle::scale(Count u, Precision bits) const {
  const Ball total(urn_.total(), bits);
  return binomial_like(urn_.types, u, total) / multichoose(total, urn_.draws);
}

/// Powers multiply a relative error by their exponents, and G^w - 1 cancels for small z.
Precision OccupancyCircle::guard_bits() const {
  return (urn_.total() + urn_.draws).floor().bits() + Integer(urn_.types).bits() + 8 +
         (random_rest_ ? random_rest_->guard_bits() : 0);
}

}  // namespace kingman
