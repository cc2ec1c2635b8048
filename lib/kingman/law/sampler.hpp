#pragma once

#include <cstdint>
#include <memory>
#include <random>
#include <span>

#include "kingman/law/discrete_law.hpp"

namespace kingman {

/// Exact variates of a discrete law: each is the least x whose true cdf exceeds a uniform number
/// with endless bits. Those bits depend on the seed and the variate's position alone, so the
/// variates are the same on every platform, however the calls divide them.
class Sampler {
 public:
  Sampler(std::shared_ptr<const DiscreteLaw> law, std::uint64_t seed);

  /// Fills `variates` with the next ones.
  void draw(std::span<Count> variates);
  /// Starts again from another seed, and keeps the table.
  void restart(std::uint64_t seed);

 private:
  void tabulate();
  Count invert_slowly(std::uint64_t word) const;

  std::shared_ptr<const DiscreteLaw> law_;
  std::uint64_t seed_;
  std::mt19937_64 words_;
  std::uint64_t drawn_ = 0;
  std::uint64_t asked_ = 0;  ///< under all seeds
  Range bulk_;
  /// About 2^64 times the cdf at bulk_.first - 1, …, bulk_.last; empty until it pays.
  std::vector<std::uint64_t> steps_;
};

}  // namespace kingman
