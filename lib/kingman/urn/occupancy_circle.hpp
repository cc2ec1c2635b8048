#pragma once

#include "kingman/law/discrete_law.hpp"
#include "kingman/urn/random_rest.hpp"
#include "kingman/urn/saddle_circle.hpp"

namespace kingman {

/// A bound on |G - z^l| at |z| = radius, which rises with g = |G| = 1/|1-z|.
Ball gapped_series_ceiling(const Ball& radius, const Ball& g, Count l);

/// U, the number of an urn's n watched types that its m draws show exactly l times, for weight
/// w = 1 or l = 0. With G = 1/(1-z), B = G^w - z^l and c the rest of the weight,
///
///     P[U = u] = C(n,u) [z^0] F_u / w(c + nw, m),   F_u = z^(ul-m) B^(n-u) G^c.
class OccupancyCircle {
 public:
  OccupancyCircle(Urn urn, Count l) : urn_(std::move(urn)), l_(l) {}
  /// The mixture in which c is greater by j with the chance chances[j], to at most these bits.
  OccupancyCircle(Urn urn, Count l, std::span<const Ball> chances, Precision bits);

  /// For outcomes between the ends of the support. It is slow where c and n - u are both small.
  std::vector<Ball> probabilities(Range us, Precision bits) const;
  /// A bound on P[U ≥ u] for the upper tail or on P[U ≤ u] for the lower, if u is in that tail.
  std::optional<Ball> bound_from(Count u, Tail side) const;
  /// The bits that powers and products over the whole urn lose.
  Precision guard_bits() const;

 private:
  struct Saddle {
    Circle circle;
    double drift;
  };

  void append_run(Range us, const Circle& circle, Precision bits, std::vector<Ball>& values) const;
  Saddle saddle(Count u) const;
  template <class Number>
  Geometric<Number> series(Count u, const Number& z, const Number& g, const Number& b) const;
  Ball cell_ceiling(const Ball& radius, const Ball& g) const;
  Ball scale(Count u, Precision bits) const;

  Urn urn_;
  Count l_;
  std::optional<RandomRest> random_rest_;
};

}  // namespace kingman
