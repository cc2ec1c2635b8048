#pragma once
// Tables of balls that are filled on demand, so that a formula may simply index what it needs.

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "kingman/number/real.hpp"

namespace kingman {

/// A sequence on a range of integers ≥ 0, computed a block at a time and remembered.
/// Old blocks are dropped to bound the memory, so use a reference at once.
class Sequence {
 public:
  using Fill = std::function<std::vector<Ball>(Range)>;

  Sequence(Range domain, Count block_size, Fill fill)
      : domain_(domain), block_size_(block_size), fill_(std::move(fill)) {}
  Sequence(Sequence&&) = default;

  Range domain() const { return domain_; }
  /// Exactly 0 outside the domain.
  const Ball& operator[](Count k) const {
    return current_.contains(k) ? values_[k - current_.first] : find(k);
  }

 private:
  const Ball& find(Count k) const;

  Range domain_;
  Count block_size_;
  Fill fill_;
  Ball zero_;
  mutable std::unordered_map<Count, std::vector<Ball>> recent_, older_;
  mutable Range current_;
  mutable const Ball* values_ = nullptr;
};

/// Γ(a+k)/Γ(a+1) for integers k, and its reciprocal: k! for a = 1. Needs a ≥ 0.
struct GammaTable {
  GammaTable(const Real& a, Precision bits);

  Sequence value;    ///< for k ≥ 0, and a + k > 0
  Sequence inverse;  ///< 0 for k < 0, and at the pole a = k = 0
};

/// The gamma functions in a formula with θ.
struct Gammas {
  Gammas(const Real& theta, Precision precision)
      : factorial(Rational(1), precision), gamma(theta, precision), bits(precision) {}

  /// C(n, k), for 0 ≤ k ≤ n.
  Ball binomial(Count n, Count k) const;
  /// (θ+a)_(k), for a ≥ 0 and k ≥ 0.
  Ball rising(Count a, Count k) const;
  /// w(θ+a, k) = (θ+a)_(k)/k!, for a ≥ 0 and k ≥ 0.
  Ball multichoose(Count a, Count k) const { return rising(a, k) * factorial.inverse[k]; }

  GammaTable factorial;  ///< k!
  GammaTable gamma;      ///< Γ(θ+k)/Γ(θ+1)
  Precision bits;
};

/// Σ_i a[i]·b[i], over the length of a.
Ball dot(std::span<const Ball> a, std::span<const Ball> b, Precision bits);

/// Σ_i a[i]·b[i + shift] for shift = 0..count-1, with b continued by zeros.
std::vector<Ball> correlate(std::span<const Ball> a, std::span<const Ball> b, Count count,
                            Precision bits);

/// The precision at which sums and products of positive terms keep `bits` accurate bits.
constexpr Precision working_precision(Precision bits) { return bits + 32; }

}  // namespace kingman
