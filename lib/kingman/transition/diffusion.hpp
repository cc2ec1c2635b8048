#pragma once

#include <numeric>

#include "kingman/law/continuous_law.hpp"

namespace kingman {

/// One frequency stands for two types.
inline Point on_simplex(const Point& values) {
  return values.size() == 1 ? Point{values[0], 1 - values[0]} : values;
}

inline bool sums_to_one(const Point& values) {
  return std::accumulate(values.begin(), values.end(), Rational()) == 1;
}

/// The neutral Wright–Fisher diffusion of (2.2) on K ≥ 2 types, run for the time t.
struct Diffusion {
  std::vector<Rational> rates;  ///< θ times each type's weight
  Point start;                  ///< the frequencies at time 0
  Rational t;

  Rational theta() const { return std::accumulate(rates.begin(), rates.end(), Rational()); }
  /// Two types in the other order: the law of 1 - X.
  Diffusion swapped() const { return {{rates[1], rates[0]}, {start[1], start[0]}, t}; }
};

}  // namespace kingman
