// The laws whose neighbouring probabilities have a simple ratio.

#include <array>
#include <cmath>

#include "kingman/number/interrupt.hpp"
#include "kingman/urn/laws.hpp"
#include "kingman/urn/product.hpp"

namespace kingman {
namespace {

/// The pmf on a range from its first value and ratio(x) = P(x+1)/P(x).
template <class Number, class Ratio>
std::vector<Enclosure> by_ratios(Range xs, Number value, Ratio ratio) {
  std::vector<Enclosure> values;
  values.reserve(xs.size());
  for (Count x = xs.first; x < xs.last; ++x) {
    checkpoint();
    values.emplace_back(value);
    value *= ratio(x);
  }
  values.emplace_back(std::move(value));
  return values;
}

/// A relative error in θ, or in each of the steps, grows by at most the number of draws.
Precision working_bits(const Urn& urn, Precision bits) {
  return bits + Integer(urn.draws).bits() + 8;
}

/// Low moments are fractions, which settles ties; high ones would be long.
constexpr Count kMostExactOrder = 8;

/// A law whose tails are long sums of cheap terms. A search asks for one tail after another, so
/// each starts from the last, unless that is far away or so much larger that the difference is
/// lost.
class RatioLaw : public DiscreteLaw {
 public:
  Enclosure tail(Tail side, Count x, Precision bits) const final {
    constexpr Count kMostSteps = 1 << 16;
    const Precision wide = bits + 40;
    std::optional<Known>& last = last_[static_cast<int>(side)];
    if (last && last->x != x && std::abs(x - last->x) <= kMostSteps) {
      Enclosure between;
      for (const Enclosure& term : pmf({std::min(x, last->x) + 1, std::max(x, last->x)}, wide)) {
        between += term;
      }
      last = {x,
              (x > last->x) == (side == Tail::lower) ? last->tail + between : last->tail - between};
    }
    if (!last || last->x != x || last->tail.ball(wide).accuracy() < bits) {
      last = {x, DiscreteLaw::tail(side, x, last ? wide : bits)};
    }
    return last->tail;
  }

 private:
  struct Known {
    Count x;
    Enclosure tail;
  };

  mutable std::array<std::optional<Known>, 2> last_;
};

class AtomsLaw final : public RatioLaw {
 public:
  AtomsLaw(Urn urn, Count seen) : urn_(std::move(urn)), seen_(seen) {}

  Range support() const override {
    const Range hits = urn_.hit_support();
    return {seen_ + hits.first, seen_ + hits.last};
  }

  std::vector<Enclosure> pmf(Range xs, Precision bits) const override {
    if (support().size() == 1) return {Rational(1)};
    const Ball theta(urn_.rest, working_bits(urn_, bits));
    // The law is symmetric in the two sizes.
    const Count few = std::min(urn_.types, urn_.draws);
    const Count many = std::max(urn_.types, urn_.draws);
    const Count x = xs.first - seen_;
    return by_ratios({x, xs.last - seen_}, atoms_probability(many, few, x, theta),
                     [&](Count i) { return Ball(few - i) * (many - i) / ((theta + i) * (i + 1)); });
  }

  Count centre() const override {
    if (support().size() == 1) return support().first;
    const double product = static_cast<double>(urn_.types) * static_cast<double>(urn_.draws);
    return seen_ + std::lround(product / (urn_.total() + (urn_.draws - 1)).estimate());
  }

  bool is_log_concave() const override { return true; }
  bool is_symmetric() const override {
    return abs(urn_.rest - 1) == std::abs(urn_.types - urn_.draws);
  }

  std::optional<Enclosure> factorial_moment(Count order, Precision bits) const override {
    if (order <= kMostExactOrder) return moment_in(urn_.rest, order);
    return moment_in(Ball(urn_.rest, bits + 24), order);
  }

 private:
  /// Vandermonde's identity on the hits' moments, which are n_[j] m_[j] / (θ+n+m-1)_[j].
  template <class F>
  F moment_in(const F& theta, Count order) const {
    const Count n = urn_.types;
    const Count m = urn_.draws;
    const Count last = std::min({order, n, m});
    F sum = lift(0, theta);
    Count j = std::max(order - seen_, Count{0});
    if (j > last) return sum;
    F term = binomial_like(order, j, theta) * falling(lift(seen_, theta), order - j) *
             falling(lift(n, theta), j) * falling(lift(m, theta), j) /
             rising(theta + (n + m - j), j);
    for (; j < last; ++j) {
      sum += term;
      term *= F(n - j) * (m - j) * (order - j) /
              ((theta + (n + m - 1 - j)) * (j + 1) * (seen_ - order + j + 1));
    }
    return sum + term;
  }

  Urn urn_;
  Count seen_;
};

/// The beta-binomial law.
class OtherDrawsLaw final : public RatioLaw {
 public:
  explicit OtherDrawsLaw(Urn urn) : urn_(std::move(urn)), watched_(urn_.types * urn_.weight) {}

  Range support() const override { return urn_.other_draws_support(); }

  std::vector<Enclosure> pmf(Range vs, Precision bits) const override {
    const Count m = urn_.draws;
    const Count v = vs.first;
    if (support().size() == 1) return {Rational(1)};
    // With small whole weights the values are short fractions, among which ties are common.
    if (urn_.rest.is_integer() && urn_.total() <= 8) {
      const Count theta = urn_.rest.floor().to_count();
      const auto ways = [](Count weight, Count draws) {
        return binomial(weight + draws - 1, draws);
      };
      const Rational first(ways(theta, v) * ways(watched_, m - v), ways(theta + watched_, m));
      return by_ratios(vs, first, [&](Count i) { return ratio(urn_.rest, i); });
    }
    const Ball theta(urn_.rest, working_bits(urn_, bits));
    const Ball first = multichoose(theta, v) * multichoose(lift(watched_, theta), m - v) /
                       multichoose(theta + watched_, m);
    return by_ratios(vs, first, [&](Count i) { return ratio(theta, i); });
  }

  Count centre() const override {
    return urn_.draws == 0 ? 0 : std::lround((urn_.rest * urn_.draws / urn_.total()).estimate());
  }

  bool is_log_concave() const override { return urn_.rest >= 1; }
  bool is_symmetric() const override { return urn_.rest == watched_; }

  std::optional<Enclosure> factorial_moment(Count order, Precision bits) const override {
    const auto moment_in = [&](const auto& theta) {
      return falling(lift(urn_.draws, theta), order) * rising(theta, order) /
             rising(theta + watched_, order);
    };
    if (order <= kMostExactOrder) return moment_in(urn_.rest);
    return moment_in(Ball(urn_.rest, bits + 24));
  }

 private:
  template <class F>
  F ratio(const F& theta, Count v) const {
    const Count left = urn_.draws - v;
    return (theta + v) * left / (Integer(v + 1) * (watched_ + left - 1));
  }

  Urn urn_;
  Count watched_;
};

}  // namespace

Ball atoms_probability(Count n, Count m, Count x, const Ball& theta) {
  return falling(lift(n, theta), x) * binomial_like(m, x, theta) * rising(theta + x, m - x) /
         rising(theta + n, m);
}

LawPointer atoms_law(const Urn& urn, Count seen) { return std::make_shared<AtomsLaw>(urn, seen); }

LawPointer other_draws_law(const Urn& urn) { return std::make_shared<OtherDrawsLaw>(urn); }

}  // namespace kingman
