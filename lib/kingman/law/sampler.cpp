#include "kingman/law/sampler.hpp"

#include <algorithm>

#include "kingman/law/discrete_statistics.hpp"

namespace kingman {
namespace {

/// 2^64 times the true cdf is within kMargin of its step in the table.
constexpr std::uint64_t kMargin = 1U << 16U;
constexpr Count kMaxSteps = Count{1} << 24;
constexpr Count kBlock = 1 << 14;
/// One inversion by search costs about as much as this many steps of the table.
constexpr std::uint64_t kSearchCost = 20'000;

std::optional<std::uint64_t> step_of(const Enclosure& cdf) {
  const Ball scaled = ldexp(cdf.ball(96), 64);
  if (!scaled.is_finite() || mag_cmp_2exp_si(arb_radref(scaled.get()), 15) > 0) return std::nullopt;
  if (arf_cmp_si(arb_midref(scaled.get()), 1) < 0) return 0;
  Integer step;
  arf_get_fmpz(step.get(), arb_midref(scaled.get()), ARF_RND_FLOOR);
  return step.bits() > 64 ? UINT64_MAX : fmpz_get_ui(step.get());
}

/// The range outside which about one variate in 10^9 falls. The odd level avoids an exact tie.
Range bulk_of(const DiscreteLaw& law) {
  const Rational rare(1, 2'000'000'011);
  const Range bulk{quantile(law, rare), quantile(law, 1 - rare)};
  const Count excess = std::max<Count>(bulk.size() - kMaxSteps, 0) / 2;
  return {bulk.first + excess, bulk.last - excess};
}

}  // namespace

Sampler::Sampler(std::shared_ptr<const DiscreteLaw> law, std::uint64_t seed)
    : law_(std::move(law)), seed_(seed), words_(seed), bulk_(bulk_of(*law_)) {}

void Sampler::tabulate() {
  std::vector<std::uint64_t> table;
  table.reserve(bulk_.size() + 1);
  for (Count first = bulk_.first - 1; first <= bulk_.last; first += kBlock) {
    const Range xs{first, std::min(first + kBlock - 1, bulk_.last)};
    const auto block = refine({54}, [&](Precision bits) {
      std::optional<std::vector<std::uint64_t>> steps(std::in_place);
      for (const Enclosure& cdf : tails(*law_, Tail::lower, xs, bits)) {
        const auto step = step_of(cdf);
        if (!step) return decltype(steps)();
        steps->push_back(*step);
      }
      return steps;
    });
    // The cdf never falls, so a running maximum stays within the margin, and can be bisected.
    for (const std::uint64_t step : block) {
      table.push_back(table.empty() ? step : std::max(step, table.back()));
    }
  }
  steps_ = std::move(table);
}

/// Appends bits to the uniform number until both ends of its interval have the same quantile.
Count Sampler::invert_slowly(std::uint64_t word) const {
  std::seed_seq key{seed_, seed_ >> 32U, drawn_, drawn_ >> 32U};  // it reads 32 bits of each
  std::mt19937_64 further(key);
  Integer low;
  Integer scale = 1;
  for (;; word = further()) {
    fmpz_mul_2exp(low.get(), low.get(), 64);
    fmpz_add_ui(low.get(), low.get(), word);
    fmpz_mul_2exp(scale.get(), scale.get(), 64);
    const Count x = quantile(*law_, Rational(low, scale));
    if (x == quantile(*law_, Rational(low + 1, scale))) return x;
  }
}

void Sampler::restart(std::uint64_t seed) {
  seed_ = seed;
  words_.seed(seed);
  drawn_ = 0;
}

void Sampler::draw(std::span<Count> variates) {
  asked_ += variates.size();
  const auto step_count = static_cast<std::uint64_t>(bulk_.size());
  if (steps_.empty() && asked_ * kSearchCost >= step_count) tabulate();
  for (Count& variate : variates) {
    if (drawn_ % kBlock == 0) checkpoint();
    const std::uint64_t word = words_();
    const auto above = std::upper_bound(steps_.begin(), steps_.end(), word);
    const bool is_clear = above != steps_.begin() && above != steps_.end() &&
                          word - above[-1] > kMargin && *above - word > kMargin;
    variate = is_clear ? bulk_.first - 1 + (above - steps_.begin()) : invert_slowly(word);
    ++drawn_;
  }
}

}  // namespace kingman
