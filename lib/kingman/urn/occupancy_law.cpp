#include "kingman/law/discrete_statistics.hpp"
#include "kingman/number/field.hpp"
#include "kingman/number/interrupt.hpp"
#include "kingman/urn/cached_law.hpp"
#include "kingman/urn/laws.hpp"
#include "kingman/urn/occupancy.hpp"

#include <cmath>

namespace kingman {
namespace {

/// The law of U or, if `mirrored`, of n - U.
class OccupancyLaw final : public CachedLaw {
 public:
  OccupancyLaw(const Urn& urn, Count l, bool mirrored)
      : CachedLaw(mirrored ? urn.hit_support() : urn.count_support(l)),
        urn_(urn),
        l_(l),
        mirrored_(mirrored),
        occupancy_(urn, l) {}

  Count centre() const override {
    if (support().size() == 1) return support().first;
    if (!centre_)
      centre_ = flip(std::lround(occupancy_.binomial_moment(1, Ball::zero(96)).estimate()));
    return *centre_;
  }

  std::optional<Ball> tail_bound(Tail side, Count x) const override {
    const bool upward = side == Tail::upper;
    return occupancy_.circle().bound_from(flip(upward ? x + 1 : x),
                                          upward != mirrored_ ? Tail::upper : Tail::lower);
  }

  std::optional<Enclosure> factorial_moment(Count order, Precision bits) const override {
    // Mirrored moments alternate, so the high ones are better summed over the law.
    if (support().size() == 1 || (mirrored_ && order > 8)) return std::nullopt;
    if (order * (urn_.weight + l_) <= 64) return moment_in(order, Rational());
    const Precision cancelled = mirrored_ ? order * urn_.total().floor().bits() : 0;
    return moment_in(order, Ball::zero(bits + cancelled + 64));
  }

 private:
  Count flip(Count x) const { return mirrored_ ? urn_.types - x : x; }

  std::vector<Ball> compute(Range xs, Precision bits) const override {
    if (!mirrored_) return occupancy_.probabilities(xs, bits);
    std::vector<Ball> values = occupancy_.probabilities({flip(xs.last), flip(xs.first)}, bits);
    std::reverse(values.begin(), values.end());
    return values;
  }

  template <class F>
  F moment_in(Count order, const F& like) const {
    if (!mirrored_) return occupancy_.binomial_moment(order, like) * factorial(order);
    F sum = lift(0, like);
    for (Count s = 0; s <= order; ++s) {
      sum += occupancy_.binomial_moment(s, like) *
             (alternating(s) * binomial(urn_.types - s, order - s));
    }
    return sum * factorial(order);
  }

  Urn urn_;
  Count l_;
  bool mirrored_;
  Occupancy occupancy_;
  mutable std::optional<Count> centre_;
};

}  // namespace

LawPointer hit_law(const Urn& urn) { return std::make_shared<OccupancyLaw>(urn, 0, true); }

std::vector<Ball> mixed_hit_probabilities(Urn urn, std::span<const Ball> chances, Range xs,
                                          Precision bits) {
  // The circle is slow for few types found beside little other weight. Each urn's own law is not.
  const Count seam = urn.rest < 2 * bits ? 2 * bits : 0;
  const Range few = xs.intersect({0, seam - 1});
  const Range many = xs.intersect({seam, kInfinite});
  std::vector<Ball> values;
  if (!many.empty()) {
    values = OccupancyCircle(urn, 0, chances, bits)
                 .probabilities({urn.types - many.last, urn.types - many.first}, bits);
    std::ranges::reverse(values);
  }
  if (few.empty()) return values;
  values.insert(values.begin(), few.size(), Ball::zero(bits + 24));
  for (const Ball& chance : chances) {
    checkpoint();
    auto sum = values.begin();
    for (const Enclosure& hit : probabilities(*hit_law(urn), few, bits)) {
      (sum++)->add_product(chance, hit.ball(bits + 16));
    }
    urn.rest += 1;
  }
  return values;
}

LawPointer count_law(const Urn& urn, Count l) {
  return std::make_shared<OccupancyLaw>(urn, l, false);
}

}  // namespace kingman
