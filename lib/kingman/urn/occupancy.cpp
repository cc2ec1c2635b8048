#include "kingman/urn/occupancy.hpp"

#include "kingman/number/interrupt.hpp"
#include "kingman/urn/product.hpp"

namespace kingman {

Occupancy::Occupancy(Urn urn, Count l)
    : urn_(std::move(urn)),
      l_(l),
      most_(formula::most_families(l, urn_.types, urn_.draws)),
      circle_(urn_, l) {}

std::vector<Ball> Occupancy::probabilities(Range us, Precision bits) const {
  // The sum over moments has most_ - u terms. The circle is slow exactly where those are few.
  const Count seam = most_ - 2 * bits;
  std::vector<Ball> values = circle_.probabilities(us.intersect({0, seam - 1}), bits);
  if (us.last >= seam) by_moments({std::max(us.first, seam), us.last}, bits, values);
  return values;
}

template <class F>
F Occupancy::binomial_moment(Count order, const F& like) const {
  if (order > most_) return lift(0, like);
  const Count used = order * l_;
  const Count left = urn_.draws - used;
  const Count weight = order * urn_.weight;
  const Rational others = urn_.total() - weight;
  const F chosen = binomial_like(urn_.types, order, like) * falling(lift(urn_.draws, like), used);
  if (others.is_zero() && left > 0) return lift(0, like);
  // Both are others_(left) / total_(draws): take the one with fewer factors.
  if (weight < left) {
    return chosen * rising(lift(others, like), weight) /
           rising(lift(others + left, like), weight + used);
  }
  return chosen * rising(lift(others, like), left) / rising(lift(urn_.total(), like), urn_.draws);
}

template Rational Occupancy::binomial_moment(Count, const Rational&) const;
template Ball Occupancy::binomial_moment(Count, const Ball&) const;

/// P[U = u] = Σ_i (-1)^(i-u) C(i,u) E[C(U,i)], at whatever precision its cancellation needs.
void Occupancy::by_moments(Range us, Precision bits, std::vector<Ball>& values) const {
  const bool has_rest = !urn_.rest.is_zero();
  for (Precision working = bits + circle_.guard_bits() + 2 * (most_ - us.first); !us.empty();
       working *= 2) {
    const Ball rest(urn_.rest, working);
    std::vector<Ball> terms{binomial_moment(us.first, rest)};
    for (Count i = us.first + 1; i <= most_; ++i) {
      checkpoint();
      if (i == urn_.types) {
        terms.push_back(binomial_like(i, us.first, rest) * binomial_moment(i, rest));
        break;
      }
      const Count others = (urn_.types - i) * urn_.weight;
      const Count left = urn_.draws - i * l_;
      terms.push_back(terms.back() * (urn_.types - i + 1) * rising(lift(left + 1, rest), l_) *
                      rising(rest + others, urn_.weight) /
                      (rising(rest + (others + left), urn_.weight + l_) * (i - us.first)));
    }
    // From u to u + 1 each term gains (i-u)/(u+1), whose denominator is common to all.
    Ball divisor = lift(1, rest);
    for (const Count start = us.first; !us.empty(); ++us.first) {
      checkpoint();
      const Count u = us.first;
      Ball sum = Ball::zero(working);
      for (Count i = u; i <= most_; ++i) {
        Ball& term = terms[i - start];
        (i - u) % 2 == 0 ? sum += term : sum -= term;
        arb_mul_ui(term.get(), term.get(), i - u, working);
      }
      if (!formula::atom_families_possible(l_, urn_.types, urn_.draws, u, has_rest)) sum = 0;
      if (sum.accuracy() < bits) break;
      arb_div(sum.get(), sum.get(), divisor.get(), bits + 8);
      values.push_back(sum.with_precision(bits + 8));
      divisor *= u + 1;
    }
  }
}

}  // namespace kingman
