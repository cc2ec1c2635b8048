#include <functional>

#include "kingman/law/discrete_statistics.hpp"
#include "kingman/number/search.hpp"

namespace kingman {
namespace {

/// From this many points on, searching beats sliding over all of them.
constexpr Count kWideInterval = 20'000;

/// The cdf at outcomes that rise, a block at a time, so that memory stays flat.
class CdfCursor {
 public:
  CdfCursor(const DiscreteLaw& law, Count last, Precision bits)
      : law_(law), last_(last), bits_(bits) {}

  const Enclosure& at(Count x) {
    if (!block_.contains(x)) {
      checkpoint();
      block_ = {x, std::min(x + 4095, last_)};
      values_ = tails(law_, Tail::lower, block_, bits_);
    }
    return values_[x - block_.first];
  }

 private:
  const DiscreteLaw& law_;
  Count last_;
  Precision bits_;
  Range block_;
  std::vector<Enclosure> values_;
};

/// Where the narrowest interval must lie.
struct Candidates {
  Range starts;
  Count least_end;
  Count most_points;
};

/// Shrinks the candidates of a log-concave law to about the square root of their number.
void narrow_down(const DiscreteLaw& law, const Rational& level, Candidates& candidates) {
  constexpr Precision kBits = 56;
  const auto cdf = [&](Count x) { return tails(law, Tail::lower, {x, x}, kBits).front(); };
  const auto chance = [&](Count x) {
    return probabilities(law, {x, x}, kBits).front().ball(kBits);
  };
  const auto surplus = [&](Count start, Count points) {
    return (cdf(start + points - 1) - cdf(start - 1) - level).sign();
  };
  // Only the speed depends on this search for the heaviest window, and the fewest points.
  Count start = (candidates.starts.first + candidates.starts.last) / 2;
  const auto heaviest = [&](Count points) {
    return start = least_where(candidates.starts, start,
                               [&](Count x) { return !chance(x).is_below(chance(x + points)); });
  };
  const Count points = least_where({1, candidates.most_points}, candidates.most_points,
                                   [&](Count n) { return surplus(heaviest(n), n) == 1; });
  if (surplus(heaviest(points), points) != 1) return;

  // A rival has no more points. The mass of a window of that many is log-concave in its start, so
  // beyond one that falls short, all do. Each search ends beside one that it has seen fall short.
  const auto falls_short = [&](Count x) { return surplus(x, points) == -1; };
  const Count first =
      least_where({candidates.starts.first, start}, start, std::not_fn(falls_short));
  const Count last = least_where({start + 1, candidates.starts.last + 1}, start, falls_short) - 1;
  const Enclosure needed = cdf(first - 1) + level;
  const Count least_end = least_where({first, start + points - 1}, first + points,
                                      [&](Count x) { return (cdf(x) - needed).sign() != -1; });
  candidates = {{first, last}, least_end, points};
}

/// The best of the candidates with mass ≥ level, if this precision settles it.
std::optional<Range> slide(const DiscreteLaw& law, const Rational& level,
                           const Candidates& candidates, Precision bits) {
  auto [starts, end, width] = candidates;
  const Range support = law.support();
  const bool is_symmetric = law.is_symmetric();
  const Count last = std::min(starts.last + width, support.last);
  CdfCursor before(law, starts.last, bits);
  CdfCursor through(law, last, bits);
  std::optional<Range> best;
  Enclosure best_mass;
  bool is_contested = false;
  for (Count start = starts.first; start <= starts.last; ++start) {
    for (end = std::max(end, start); end <= std::min(start + width - 1, last); ++end) {
      // Its mirror image is as heavy, and lower.
      if (is_symmetric && start - support.first > support.last - end) break;
      const Enclosure mass = through.at(end) - before.at(start - 1);
      const auto enough = (mass - level).sign();
      if (!enough) return std::nullopt;
      if (*enough < 0) continue;
      const auto gain = !best || end - start + 1 < width ? 1 : (mass - best_mass).sign();
      if (gain == 1) {
        // A rival that could not be told from the old best matters only at the same width.
        is_contested = is_contested && end - start + 1 == width;
        best = {start, end};
        best_mass = mass;
        width = best->size();
      }
      is_contested = is_contested || !gain;
      break;
    }
  }
  return is_contested ? std::nullopt : best;
}

}  // namespace

Count quantile(const DiscreteLaw& law, const Rational& p, Effort effort) {
  const Range support = law.support();
  if (p.is_zero()) return support.first;
  if (p == 1) return support.last;
  if (2 * p == 1 && law.is_symmetric()) return support.first + (support.last - support.first) / 2;
  return least_where(support, law.centre(), [&](Count x) {
    return refine(effort, [&](Precision bits) {
             return (tails(law, Tail::lower, {x, x}, bits).front() - p).sign();
           }) >= 0;
  });
}

Range equal_tailed_interval(const DiscreteLaw& law, const Rational& level, Effort effort) {
  return {quantile(law, (1 - level) / 2, effort), quantile(law, (1 + level) / 2, effort)};
}

Range narrowest_interval(const DiscreteLaw& law, const Rational& level, Effort effort) {
  if (level.is_zero()) throw InputError("the narrowest interval needs a level above 0");
  if (level == 1) return law.support();
  // The equal-tailed interval qualifies. Any rival ends where the cdf is at least `level`, and
  // starts just past a point where it is at most 1 - level.
  const Count width = equal_tailed_interval(law, level, effort).size();
  const Range starts = law.support().intersect(
      {quantile(law, level, effort) - width + 1, quantile(law, 1 - level / 2, effort)});
  Candidates candidates{starts, starts.first, width};
  if (width > kWideInterval && law.is_log_concave()) narrow_down(law, level, candidates);
  return refine(effort, [&](Precision bits) { return slide(law, level, candidates, bits); });
}

Range central_range(const DiscreteLaw& law, long digits, Effort effort) {
  return equal_tailed_interval(law, 1 - pow(Rational(10), -digits), effort);
}

}  // namespace kingman
