#include "kingman/ancestry/mixture.hpp"

#include "kingman/number/interrupt.hpp"
#include "kingman/number/search.hpp"

namespace kingman {
namespace {

bool has_smaller_midpoint(const Ball& a, const Ball& b) {
  return arf_cmp(arb_midref(a.get()), arb_midref(b.get())) < 0;
}

/// Terms with no accurate bit cannot be bounded: that is reported, and the caller asks again.
bool is_hopeless(const Mixture& mixture, Count k, const Ball& bound) {
  return !bound.is_finite() && !mixture.ceiling(k).is_positive();
}

}  // namespace

Window window_around(Range support, Count centre, const RestToOmit& rest_to_omit) {
  Window result;
  const auto edge = [&](Count step) {
    for (Count reach = 1;; reach += 1 + reach / 6) {
      checkpoint();
      const Count first = centre + step * reach;
      if (!support.contains(first)) return step < 0 ? support.first : support.last;
      if (const auto bound = rest_to_omit(first, step)) {
        result.omitted += *bound;
        return first - step;
      }
    }
  };
  result.range = {edge(-1), edge(1)};
  return result;
}

Count Mixture::peak(Count guess) const {
  return least_where(support, guess, [&](Count k) {
    const Term near = majorant ? majorant(k) : term;
    return !has_smaller_midpoint(near(k), near(k + 1));
  });
}

Ball Mixture::bound_from(Count first, Count step) const {
  first = step > 0 ? std::max(first, support.first) : std::min(first, support.last);
  if (!support.contains(first)) return 0;
  const Term near = majorant ? majorant(first) : term;
  Ball head = near(first);
  if (!support.contains(first + step)) return head;
  // Each later ratio of a log-concave sequence is at most the first, so the sum is geometric.
  const Ball gap = 1 - near(first + step) / head;
  return gap.is_positive() ? head / gap : Ball::unknown(head.precision());
}

Window Mixture::window(Count centre, const Ball& tolerance) const {
  return window_around(support, centre, [&](Count first, Count step) -> std::optional<Ball> {
    Ball bound = bound_from(first, step);
    if (bound.is_negligible_beside(tolerance, 1) || is_hopeless(*this, first, bound)) return bound;
    return std::nullopt;
  });
}

Ball Mixture::sum_around(Count centre, Precision bits) const {
  Ball total = term(centre);
  for (const Count step : {-1, 1}) {
    // A bound costs more than a term, so it is tried only once the terms are negligible.
    for (Count reach = 1, next_try = 1; support.contains(centre + step * reach); ++reach) {
      checkpoint();
      if (!total.is_finite()) return total;
      const Count k = centre + step * reach;
      const Ball value = term(k);
      if (reach >= next_try && value.is_negligible_beside(total, bits + 4)) {
        const Ball bound = bound_from(k, step);
        if (bound.is_negligible_beside(total, bits + 1) || is_hopeless(*this, k, bound)) {
          total.widen(bound);
          break;
        }
        next_try = reach + 1 + reach / 16;
      }
      total += value;
    }
  }
  return total;
}

Mixture Mixture::times(const Term& factor) const {
  const auto scaled = [factor](const Term& base) -> Term {
    return [base, factor](Count k) { return base(k) * factor(k); };
  };
  if (!majorant) return {support, scaled(term)};
  return {support, scaled(term), [scaled, near = majorant](Count k) { return scaled(near(k)); }};
}

Ball freeze(std::span<Ball> weights, Precision bits) {
  Ball factor = Ball(1).with_precision(bits);
  for (Ball& weight : weights) {
    if (weight.is_zero()) continue;
    if (!weight.is_positive()) return Ball::unknown(bits);
    Ball middle = weight.midpoint();
    const Ball error = (weight - middle) / middle;
    Ball size;
    arb_get_mag(arb_radref(size.get()), error.get());
    mag_max(arb_radref(factor.get()), arb_radref(factor.get()), arb_radref(size.get()));
    weight = std::move(middle);
  }
  return factor;
}

}  // namespace kingman
