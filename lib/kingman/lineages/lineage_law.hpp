#pragma once

#include "kingman/law/discrete_law.hpp"
#include "kingman/lineages/chain.hpp"

namespace kingman {

/// Which way to compute. Each is rigorous; tests name one to compare them.
enum class LineageMethod { automatic, without_hardware, series, contour };

/// The law of D_m(t), the number of non-mutant lineages: (2.3), and (2.1) for m = kInfinite.
/// Needs m ≥ 0, θ ≥ 0 and t ≥ 0, with t > 0 for m = ∞. Making one costs next to nothing.
class LineageLaw final : public DiscreteLaw {
 public:
  LineageLaw(Count m, Real theta, Rational t, LineageMethod method = LineageMethod::automatic);

  /// P_m(x) for each x of any finite range, as balls to build mixtures on; 0 off the support.
  std::vector<Ball> balls(Range xs, Precision bits) const;

  Range support() const override;
  std::vector<Enclosure> pmf(Range xs, Precision bits) const override;
  Count centre() const override;
  Enclosure tail(Tail side, Count x, Precision bits) const override;
  /// docs/mixtures.md proves it.
  bool is_log_concave() const override { return true; }
  /// Always present.
  std::optional<Ball> tail_bound(Tail side, Count x) const override;
  /// Always present.
  std::optional<Enclosure> factorial_moment(Count order, Precision bits) const override;
  std::optional<Rational> rational_log_pmf(Count x) const override;

 private:
  Chain chain_;
  LineageMethod method_;
};

}  // namespace kingman
