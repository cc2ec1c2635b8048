#pragma once

#include "kingman/number/count.hpp"

namespace kingman {

/// The least x of a non-empty range at which holds(x) is true, given that it stays true from there
/// on and is true at the end, where it is not asked. Steps double outward from `guess` until the
/// answer is passed, and then the bracket is halved.
template <class Holds>
Count least_where(Range range, Count guess, Holds holds) {
  Count low = range.first - 1;
  Count high = range.last;
  Count x = guess;
  for (Count step = 1; low + 1 < high; step = std::min(2 * step, Count{1} << 60)) {
    x = std::clamp(x, low + 1, high - 1);
    const bool has_passed = holds(x);
    (has_passed ? high : low) = x;
    const Count move = std::min(step, high / 2 - low / 2);
    x = has_passed ? high - move : low + move;
  }
  return high;
}

}  // namespace kingman
