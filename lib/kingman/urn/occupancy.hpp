#pragma once

#include "kingman/urn/occupancy_circle.hpp"

namespace kingman {

/// The law of OccupancyCircle's U, by the circle or by its moments. U must have more than one
/// outcome.
class Occupancy {
 public:
  Occupancy(Urn urn, Count l);

  /// For outcomes between the ends of the support.
  std::vector<Ball> probabilities(Range us, Precision bits) const;
  const OccupancyCircle& circle() const { return circle_; }
  /// E[C(U, order)], in the number type of `like`.
  template <class F>
  F binomial_moment(Count order, const F& like) const;

 private:
  void by_moments(Range us, Precision bits, std::vector<Ball>& values) const;

  Urn urn_;
  Count l_;
  Count most_;  // the highest moment that is not 0 for lack of types or draws
  OccupancyCircle circle_;
};

}  // namespace kingman
