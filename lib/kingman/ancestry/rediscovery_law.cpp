// (2.18) and (N2) for many families: (2.14) mixed over the population's lineages.

#include <cmath>

#include "kingman/ancestry/rediscovery.hpp"
#include "kingman/ancestry/tabulated_law.hpp"
#include "kingman/number/field.hpp"
#include "kingman/urn/laws.hpp"

namespace kingman {
namespace {

/// Up to this order a moment comes from the table of that few families.
constexpr Count kTableMoments = 8;

/// Rough times, in microseconds.
struct Costs {
  explicit Costs(const Rediscovery& question) {
    const auto real = [](Count k) { return static_cast<double>(k); };
    const auto& [sample, l, y, extra, lineages] = question;
    const double typical = real(sample.of_size(kInfinite).lineages().centre());
    const double window = 12 * std::sqrt(typical) + 10;
    const double weight = real(y * (1 + l));
    const double urn = sample.theta.estimate() + real(sample.m) + std::max(typical, real(y));
    const double hits = real(extra) * weight / urn;
    table = 0.3 * hits * (window + real(y));
    if (real(extra * (1 + l)) > urn) {
      table = std::min(table, 12 * real(y) * window * std::pow(1 + real(y) / 110, 1.3));
    }
    per_call = 3000 + 12 * window;
    per_outcome = 20 + window / std::sqrt(real(y) + 1);
  }

  double by_population(Count outcomes) const {
    return per_call + per_outcome * static_cast<double>(outcomes);
  }

  double table;
  double per_call;
  double per_outcome;
};

/// A few standard deviations, which one circle serves.
Count outcome_block(const Rediscovery& question) {
  return std::max(std::lround(2 * std::sqrt(std::min(question.y, question.extra))), 32L);
}

std::vector<Ball> balls_of(const DiscreteLaw& law, Range xs, Precision bits) {
  std::vector<Ball> values;
  for (const Enclosure& chance : law.pmf(xs, bits)) values.push_back(chance.ball(bits + 16));
  return values;
}

class ManyRediscovered final : public TabulatedLaw {
 public:
  explicit ManyRediscovered(const Rediscovery& question)
      : TabulatedLaw({0, std::min(question.y, question.extra)}, outcome_block(question)),
        question_(question),
        costs_(question),
        table_(rediscovery_by_table(question, question.y)),
        population_(question.lineages
                        ? population_given_lineages(question.sample, *question.lineages)
                        : population_given_families(question.sample, question.l, question.y)),
        weights_([this](Precision bits) {
          return std::make_shared<Sequence>(population_->support(), 256, [this, bits](Range ns) {
            return balls_of(*population_, ns, bits);
          });
        }) {}

  Count centre() const override { return hit_law(urn_with(population_->centre()))->centre(); }

  // More atoms make the families fewer to find, so n beyond a threshold bounds a tail.
  std::optional<Ball> tail_bound(Tail side, Count x) const override {
    if (prefers_table(0)) return table_->tail_bound(side, x);
    const bool upward = side == Tail::upper;
    for (Count reach = 1;; reach += 1 + reach / 4) {
      const Count n =
          std::max(population_->centre() + (upward ? -reach : reach), population_->support().first);
      auto within = hit_law(urn_with(n))->tail_bound(side, x);
      if (!within) return std::nullopt;
      const auto beyond = population_tail(n + (upward ? -1 : 1), upward ? -1 : 1);
      if (beyond && (beyond->is_zero() || beyond->is_negligible_beside(*within, 0)))
        return *within + *beyond;
    }
  }

  std::optional<Enclosure> factorial_moment(Count order, Precision bits) const override {
    if (order > kTableMoments || order > support().last) return std::nullopt;
    const Enclosure all_found =
        rediscovery_by_table(question_, order)->pmf({order, order}, bits).front();
    return all_found.ball(bits + 16) * Ball(falling(Rational(question_.y), order), bits + 16);
  }

 private:
  /// Once the sums have cost as much as the table, the table serves the rest.
  bool prefers_table(double cost) const { return (spent_ += cost) > costs_.table; }

  /// That of (2.14) with n atoms.
  Urn urn_with(Count n) const {
    const auto& [sample, l, y, extra, lineages] = question_;
    return {y, 1 + l, *sample.theta.exact() + (n + sample.m - y * (1 + l)), extra};
  }

  /// A bound on the population's probabilities from n on, in the direction of `step`.
  std::optional<Ball> population_tail(Count n, Count step) const {
    if (n < population_->support().first) return Ball();
    return step > 0 ? population_->tail_bound(Tail::upper, n - 1)
                    : population_->tail_bound(Tail::lower, n);
  }

  /// The population's outcomes but for about this much of its mass at each end.
  Window population_window(const Ball& tolerance) const {
    return window_around(population_->support(), population_->centre(), [&](Count n, Count step) {
      const auto omitted = population_tail(n, step);
      return omitted && omitted->is_negligible_beside(tolerance, 0) ? omitted : std::nullopt;
    });
  }

  std::vector<Ball> mixed_over(Range ns, Range xs, Precision bits) const {
    const Sequence& weights = weights_(bits + 2);
    std::vector<Ball> chances;
    for (Count n = ns.first; n <= ns.last; ++n) chances.push_back(weights[n]);
    const Ball correction = freeze(chances, working_precision(bits));
    if (!correction.is_finite()) return std::vector<Ball>(xs.size(), correction);
    std::vector<Ball> sums = mixed_hit_probabilities(urn_with(ns.first), chances, xs, bits + 2);
    for (Ball& sum : sums) sum *= correction;
    return sums;
  }

  std::vector<Ball> compute(Range xs, Precision bits) const override {
    if (prefers_table(costs_.by_population(xs.size()))) return balls_of(*table_, xs, bits);
    // The window widens until what it omits is negligible beside the least of the values.
    for (Ball tolerance = ldexp(Ball(1).with_precision(64), -2 * bits);;) {
      const Window window = population_window(tolerance);
      std::vector<Ball> sums = mixed_over(window.range, xs, bits);
      const Ball least = *std::ranges::min_element(sums, {}, &Ball::log2_estimate);
      if (!least.is_finite() || window.omitted.is_negligible_beside(least, bits + 2)) {
        for (Ball& sum : sums) sum.widen(window.omitted);
        return sums;
      }
      // What is kept may be far below the value, so the window grows at most about fourfold.
      const Ball boldest = pow(tolerance, 16).midpoint();
      const Ball enough = ldexp(least, -bits - 8).midpoint();
      tolerance = boldest.is_below(enough) ? enough : boldest;
    }
  }

  Rediscovery question_;
  Costs costs_;
  std::shared_ptr<DiscreteLaw> table_;
  std::shared_ptr<DiscreteLaw> population_;
  AtPrecision<Sequence> weights_;
  mutable double spent_ = 0;
};

}  // namespace

std::shared_ptr<DiscreteLaw> rediscovered_families(const Ancestry& sample, Count l, Count y,
                                                   Count extra, std::optional<Count> lineages) {
  const Rediscovery question{sample, l, y, extra, lineages};
  const Costs costs(question);
  if (has_short_limit(question) || !sample.theta.exact() || costs.table < costs.by_population(1)) {
    return rediscovery_by_table(question, y);
  }
  return std::make_shared<ManyRediscovered>(question);
}

}  // namespace kingman
