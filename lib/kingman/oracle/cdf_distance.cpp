#include "kingman/oracle/cdf_distance.hpp"

#include <cfloat>
#include <queue>

#include "kingman/law/discrete_statistics.hpp"

namespace kingman {
namespace {

/// A probability to within 2^-40, which kSlack allows for.
constexpr double kSlack = 1e-11;

template <class Enclose>
double probability(Enclose enclose) {
  return refine({48}, [&](Precision bits) -> std::optional<double> {
    const Ball ball = enclose(bits).ball(bits);
    if (!ball.is_finite() || mag_cmp_2exp_si(arb_radref(ball.get()), -40) > 0) return std::nullopt;
    return ball.estimate();
  });
}

/// The two cdfs around one value that was drawn.
struct Probe {
  std::size_t first;  ///< the draws that equal it are first..end-1
  std::size_t end;
  double below;  ///< the true chance of less than all that it may stand for
  double up_to;  ///< the true chance of at most the greatest of those
};

class DistanceSearch {
 public:
  DistanceSearch(const Model& law, std::span<const double> draws, const PrintedDigits& digits)
      : law_(law), draws_(draws), digits_(digits) {}

  /// Both cdfs rise, so two probes bound the gap at every draw between them. Probing only where
  /// that bound matters takes hundreds of values of the cdf, however many draws there are.
  CdfDistance run(double threshold) {
    const double accuracy = law_.index() == 0 ? 0 : threshold / 8;
    const Probe first = probe(0);
    add_gap(first, probe(draws_.size() - 1));
    while (!gaps_.empty()) {
      const Gap gap = gaps_.top();
      gaps_.pop();
      const bool may_decide = result_.distance <= threshold && gap.bound > threshold + kSlack;
      if (gap.bound <= result_.distance + accuracy && !may_decide) break;
      const Probe middle = probe((gap.left.end + gap.right.first) / 2);
      add_gap(gap.left, middle);
      add_gap(middle, gap.right);
    }
    return result_;
  }

 private:
  struct Gap {
    double bound;
    Probe left;
    Probe right;

    bool operator<(const Gap& other) const { return bound < other.bound; }
  };

  double share(std::size_t count) const {
    return static_cast<double>(count) / static_cast<double>(draws_.size());
  }

  void add_gap(const Probe& left, const Probe& right) {
    if (left.end >= right.first) return;
    gaps_.push(
        {std::max(share(right.first) - left.up_to, right.below - share(left.end)), left, right});
  }

  void weigh(const DiscreteLaw& law, double draw, Probe& probe) {
    const auto cdf = [&](Count x) {
      return probability(
          [&](Precision bits) { return tails(law, Tail::lower, {x, x}, bits).front(); });
    };
    probe.below = cdf(static_cast<Count>(draw) - 1);
    probe.up_to = cdf(static_cast<Count>(draw));
  }

  void weigh(const ContinuousLaw& law, double draw, Probe& probe) {
    const auto cdf = [&](const Rational& x) {
      return probability([&](Precision bits) { return law.tail(Tail::lower, x, bits); });
    };
    const auto mass = [&](const Rational& x) {
      return probability([&](Precision bits) { return law.mass(x, bits); });
    };
    const double reach = digits_.half_unit(draw) + draw * DBL_EPSILON + DBL_TRUE_MIN;
    const Rational low = Rational::from_double(draw) - Rational::from_double(reach);
    const Rational high = Rational::from_double(draw) + Rational::from_double(reach);
    probe.below = cdf(low) - mass(low);
    probe.up_to = cdf(high);
    result_.blur =
        std::max(result_.blur, probe.up_to - probe.below - mass(Rational::from_double(draw)));
  }

  Probe probe(std::size_t index) {
    const double draw = draws_[index];
    const auto [first, end] = std::equal_range(draws_.begin(), draws_.end(), draw);
    Probe probe{static_cast<std::size_t>(first - draws_.begin()),
                static_cast<std::size_t>(end - draws_.begin())};
    if (law_.index() == 0) {
      weigh(*std::get<0>(law_), draw, probe);
    } else {
      weigh(*std::get<1>(law_), draw, probe);
    }
    const double gap =
        std::max(share(probe.end) - probe.up_to, probe.below - share(probe.first)) - kSlack;
    if (gap > result_.distance) result_ = {gap, draw, result_.blur};
    return probe;
  }

  const Model& law_;
  std::span<const double> draws_;
  const PrintedDigits& digits_;
  std::priority_queue<Gap> gaps_;
  CdfDistance result_{0, draws_.front()};
};

}  // namespace

CdfDistance cdf_distance(const Model& law, std::span<const double> draws,
                         const PrintedDigits& digits, double threshold) {
  return DistanceSearch(law, draws, digits).run(threshold);
}

}  // namespace kingman
