// (2.15) and (2.16): a law of lineages, reweighted by the chance of what the sample shows.

#include "kingman/ancestry/laws.hpp"
#include "kingman/ancestry/tabulated_law.hpp"
#include "kingman/number/field.hpp"
#include "kingman/urn/laws.hpp"

namespace kingman {
namespace {

/// The lineages of a larger sample, or of the population, given that `sample` has y of them.
class ConditionalLineages final : public TabulatedLaw {
 public:
  /// likelihood(x) is P[D_m = y | the larger sample has x lineages].
  ConditionalLineages(Ancestry sample, Count y, Count size, Factor likelihood)
      : TabulatedLaw({y, size == kInfinite ? size : y + size - sample.m},
                     sample.of_size(size).block()),
        sample_(std::move(sample)),
        size_(size),
        prior_(sample_.of_size(size).lineages()),
        likelihood_(std::move(likelihood)),
        evidence_([this, y](Precision bits) {
          return std::make_shared<Ball>(sample_.lineages().balls({y, y}, bits).front());
        }),
        weights_([this](Precision bits) {
          return std::make_shared<Sequence>(continued_lineage_weights(sample_, bits));
        }) {}

  bool is_log_concave() const override { return true; }

  Count centre() const override {
    if (!mode_) {
      mode_ = terms(0).peak(support().first + prior_.centre() - sample_.lineages().centre());
    }
    return *mode_;
  }

  /// For the population, E[(D-y)_[j]] = L_m(y+j)/L_m(y), and Vandermonde's identity gives the rest.
  std::optional<Enclosure> factorial_moment(Count order, Precision bits) const override {
    if (size_ != kInfinite) return std::nullopt;
    const Count y = support().first;
    // Each weight costs about as much as hundreds of terms of the sum over the law.
    if (const Count count = std::min(order, y);
        count > 16 && 40'000 * count * count > prior_.centre()) {
      return TabulatedLaw::factorial_moment(order, bits);
    }
    const Sequence& weights = weights_(bits + 4);
    Ball excess;
    Ball ways = Ball(1).with_precision(working_precision(bits));  // C(order, j) y_[order-j]
    for (Count j = order; j >= std::max<Count>(order - y, 1); --j) {
      excess.add_product(ways, weights[y + j]);
      ways = ways * j * (y - order + j) / (order - j + 1);
    }
    return Enclosure(falling(Rational(y), order), excess / weights[y]);
  }

  /// If every gene is still a lineage, both probabilities are single exponentials.
  std::optional<Rational> rational_log_pmf(Count x) const override {
    if (x != size_ || support().size() == 1) return std::nullopt;
    const auto whole = prior_.rational_log_pmf(x);
    if (!whole) return std::nullopt;
    return *whole - sample_.lineages().rational_log_pmf(sample_.m).value_or(0);
  }

 private:
  std::vector<Ball> compute(Range xs, Precision bits) const override {
    const auto posterior = [&](const Ball& theta, Count x) {
      return likelihood_.value(theta, x) / evidence_(bits + 2);
    };
    return scaled_probabilities(prior_, sample_.theta, {posterior, likelihood_.ratio}, xs, bits);
  }

  Ancestry sample_;
  Count size_;
  LineageLaw prior_;
  Factor likelihood_;
  AtPrecision<Ball> evidence_;
  AtPrecision<Sequence> weights_;
  mutable std::optional<Count> mode_;
};

}  // namespace

std::shared_ptr<DiscreteLaw> population_given_lineages(const Ancestry& sample, Count y) {
  const Count m = sample.m;
  if (m == 0) return std::make_shared<LineageLaw>(kInfinite, sample.theta, sample.t);
  const auto atoms = [m, y](const Ball& theta, Count n) {
    return atoms_probability(n, m, y, theta);
  };
  const auto ratio = [m, y](const Ball& theta, Count n) {
    return (theta + n) * (n + 1) / ((theta + (n + m)) * (n + 1 - y));
  };
  return std::make_shared<ConditionalLineages>(sample, y, kInfinite, Factor{atoms, ratio});
}

std::shared_ptr<DiscreteLaw> predictive_lineages(const Ancestry& sample, Count extra, Count y) {
  const Count m = sample.m;
  if (m == 0) return std::make_shared<LineageLaw>(extra, sample.theta, sample.t);
  // The factor of (2.16) that is free of t, with no product longer than m'.
  const auto subsample = [m, extra, y](const Ball& theta, Count x) {
    const Count gain = x - y;
    const Count others = extra - gain;
    return multichoose(lift(others + 1, theta), gain) * rising(lift(y + 1, theta), gain) *
           rising(theta + y, gain) * rising(lift(m - y + 1, theta), others) *
           rising(theta + (m + x), others) /
           (rising(lift(m + 1, theta), extra) * rising(theta + m, extra));
  };
  const auto ratio = [m, extra, y](const Ball& theta, Count x) {
    return (theta + x) * (x + 1) * (extra + y - x) /
           ((theta + (m + x)) * (x + 1 - y) * (m + extra - x));
  };
  return std::make_shared<ConditionalLineages>(sample, y, m + extra, Factor{subsample, ratio});
}

}  // namespace kingman
