#include "kingman/ancestry/posterior_law.hpp"

namespace kingman {
namespace {

/// The statistics ask for a few bits more than they were asked for. That is no cause to start over.
constexpr Precision kSlack = 8;

}  // namespace

void LawFromBelow::prepare(Precision bits) const {
  if (depth_ > 0 && depth(bits) <= depth_ + kSlack) return;
  bounds_ = source_.bounds(depth(bits));
  depth_ = depth(bits);
  Ball total = Ball::zero(depth_ + 32);
  centre_ = bounds_.first;
  for (const Ball& bound : bounds_.values) {
    total += bound;
    if (total.estimate() < 0.5) ++centre_;
  }
  shortfall_ = hull(0, 1 - total);
}

Ball LawFromBelow::chance(Range xs) const {
  xs = xs.intersect(bounds_.range());
  Ball sum = shortfall_;
  for (Count x = xs.first; x <= xs.last; ++x) sum += bounds_.values[x - bounds_.first];
  return sum;
}

std::vector<Enclosure> LawFromBelow::pmf(Range xs, Precision bits) const {
  if (source_.support.size() == 1) return {Rational(1)};
  prepare(bits);
  std::vector<Enclosure> values(xs.size());
  for (Count x = xs.first; x <= xs.last; ++x) {
    if (!source_.is_hole || !source_.is_hole(x)) values[x - xs.first] = chance({x, x});
  }
  return values;
}

Enclosure LawFromBelow::tail(Tail side, Count x, Precision bits) const {
  prepare(bits);
  return chance(side == Tail::lower ? Range{0, x} : Range{x + 1, kInfinite});
}

std::optional<Ball> LawFromBelow::tail_bound(Tail side, Count x) const {
  return tail(side, x, 16).rest;
}

std::optional<Enclosure> LawFromBelow::factorial_moment(Count order, Precision bits) const {
  if (order != 1) return std::nullopt;
  return source_.support.size() == 1 ? Rational(source_.support.first) : source_.mean(bits);
}

}  // namespace kingman
