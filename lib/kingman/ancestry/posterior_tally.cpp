#include "kingman/ancestry/posterior_tally.hpp"

#include <flint/fmpz_poly.h>
#include <fmt/format.h>

#include <cmath>

#include "kingman/error.hpp"
#include "kingman/number/interrupt.hpp"

namespace kingman {
namespace {

constexpr double kMaxPlaneBytes = 128e6;
constexpr Count kLineageBlock = 32;

/// The terms of a unimodal sequence from near its mode out to where they are below 2^-bits.
template <class Term>
Plane::Row bulk(Range support, Count guess, Precision bits, Term term) {
  const Ball one = 1;
  const auto walk = [&](std::vector<Ball>& values, Count x, Count step) {
    for (; support.contains(x); x += step) {
      values.push_back(term(x));
      // The guess may be beside the mode, so a small term ends the walk only if it has not risen.
      const Ball& last = values.back();
      const bool may_rise = values.size() == 1 || values.end()[-2].is_below(last);
      if (!last.is_positive() || (!may_rise && last.is_negligible_beside(one, bits))) break;
    }
  };
  guess = std::clamp(guess, support.first, support.last);
  Plane::Row row;
  walk(row.values, guess, -1);
  std::ranges::reverse(row.values);
  row.first = guess + 1 - std::ssize(row.values);
  walk(row.values, guess + 1, 1);
  return row;
}

/// The chance p with which each gene is kept, on its own, to stand in for a uniform subset. Any
/// value in (0, 1) is valid; one that matches the number of lineages keeps the weights small.
double thinning(const Ancestry& ancestry) {
  const auto m = static_cast<double>(ancestry.m);
  const double mean = ancestry.lineages().factorial_moment(1, 48)->ball(64).estimate();
  return std::clamp(mean, 0x1p-12, m - 0x1p-12) / m;
}

/// About how much the tally grows with each lineage. Any whole number is valid; this one makes the
/// planes of the tally less slope·r narrow.
Count slope_of(const Spectrum& spectrum, Count m, Tally tally, double p) {
  if (tally.l != 1) return 0;
  const auto [rarest, copies] = *spectrum.begin();
  const double alone = rarest == 1 ? static_cast<double>(copies) / static_cast<double>(m) : 0;
  const bool are_families = tally.kind == Tally::Kind::families_of_size_l;
  return std::lround(alone + (are_families ? 2 * p * (1 - alone) : 0));
}

/// The ways to write `total` as an ordered sum of so many positive parts.
Integer compositions(Count total, Count parts) {
  if (parts == 0) return total == 0 ? 1 : 0;
  return binomial(total - 1, parts - 1);
}

/// The planes of single alleles, when each gene is kept with probability p.
class ThinnedAlleles {
 public:
  ThinnedAlleles(double p, Precision work)
      : p_(p), kept_(exactly(p, work)), gammas_(Rational(1), work) {}

  /// The chance that s of n genes are kept.
  Ball binomial_chance(Count n, Count s) const {
    return gammas_.binomial(n, s) * pow(kept_, s) * pow(1 - kept_, n - s);
  }

  Plane plane(Count n, Tally tally, Count slope, Plane::Cut cut) const {
    const Plane::Row chances =
        bulk({0, std::min(n, cut.last_row)}, std::lround(p_ * static_cast<double>(n)), cut.bits,
             [&](Count s) { return binomial_chance(n, s); });
    std::vector<Plane::Row> rows;
    Count s = chances.first;
    for (const Ball& chance : chances.values) {
      checkpoint();
      if (s == 0) {
        rows.push_back({0, {chance}});
      } else if (tally.kind != Tally::Kind::families_of_size_l) {
        rows.push_back({tally.kind == Tally::Kind::alleles || s == tally.l ? 1 : 0, {chance}});
      } else {
        rows.push_back(tally.l == 1 ? singleton_parts(n, s, chance, cut.bits)
                                    : parts_of_size(tally.l, n, s, chance, cut.bits));
      }
      rows.back().first -= slope * s++;
    }
    return {chances.first, rows, cut};
  }

 private:
  /// `chance` times the law of the number of ones in a uniform composition of n into s parts.
  Plane::Row singleton_parts(Count n, Count s, const Ball& chance, Precision bits) const {
    if (s == n) return {n, {chance}};
    const Ball each = chance / gammas_.binomial(n - 1, s - 1);
    return bulk({std::max<Count>(2 * s - n, 0), s - 1}, s * (s - 1) / (n - 1), bits, [&](Count y) {
      return each * gammas_.binomial(s, y) * gammas_.binomial(n - s - 1, s - y - 1);
    });
  }

  /// The same for parts equal to l, by inclusion and exclusion in integers. Bonferroni's
  /// inequality bounds the effect of stopping at j parts by C(j,y) ≤ 2^j times the next moment.
  static Plane::Row parts_of_size(Count l, Count n, Count s, const Ball& chance, Precision bits) {
    std::vector<Integer> moments{compositions(n, s)};
    const Ball each = chance / moments.front();
    Ball error;
    for (Count j = 1; j <= std::min(s, n / l); ++j) {
      Integer moment = binomial(s, j) * compositions(n - j * l, s - j);
      if (const Ball bound = ldexp(moment, j); (bound * each).is_negligible_beside(1, bits + 8)) {
        error = bound;
        break;
      }
      moments.push_back(std::move(moment));
    }
    static_assert(sizeof(Integer) == sizeof(fmpz));
    _fmpz_poly_taylor_shift(moments.front().get(), Integer(-1).get(), std::ssize(moments));
    Plane::Row row;
    for (const Integer& ways : moments) row.values.push_back(each * (ways - error));
    return row;
  }

  double p_;
  Ball kept_;
  Gammas gammas_;
};

}  // namespace

Plane::Row likely_lineages(const Ancestry& ancestry, Precision bits) {
  const LineageLaw law = ancestry.lineages();
  const Sequence chances(law.support(), kLineageBlock,
                         [&](Range rs) { return law.balls(rs, bits + 4); });
  return bulk(law.support(), law.centre(), bits, [&](Count r) { return chances[r]; });
}

JointTally::JointTally(const Spectrum& spectrum, const Ancestry& ancestry, Tally tally,
                       Precision bits)
    : bits_(bits), weights_(likely_lineages(ancestry, bits + 4)) {
  Count alleles = 0;
  for (const auto& [n, copies] : spectrum) alleles += copies;
  // The weights are below 2^8 or so, and an allele's loss recurs with each copy of it.
  const Plane::Cut cut{bits + Integer(alleles).bits() + 8, weights_.range().last};
  const double p = thinning(ancestry);
  slope_ = slope_of(spectrum, ancestry.m, tally, p);
  const ThinnedAlleles thinned(p, cut.bits + Integer(ancestry.m).bits() + 24);
  Count r = weights_.first;
  for (Ball& weight : weights_.values) weight /= thinned.binomial_chance(ancestry.m, r++);

  std::vector<Plane> planes;
  for (const auto& [n, copies] : spectrum) {
    planes.push_back(convolution_power(thinned.plane(n, tally, slope_, cut), copies));
  }
  plane_ = convolve_all(std::move(planes));
}

Range JointTally::outcomes() const {
  const auto [first, last] = plane_->columns();
  return {std::max<Count>(first + slope_ * plane_->rows().first, 0),
          last + slope_ * plane_->rows().last};
}

Plane::Row JointTally::column(Count y) const {
  const auto cell = [&](Count r) { return plane_->at(r, y - slope_ * r); };
  Range rs = plane_->rows().intersect({weights_.first, kInfinite});
  while (!rs.empty() && cell(rs.first).is_zero()) ++rs.first;
  while (!rs.empty() && cell(rs.last).is_zero()) --rs.last;
  Plane::Row column{rs.first, {}};
  for (Count r = rs.first; r <= rs.last; ++r) {
    column.values.push_back(weights_.values[r - weights_.first] * cell(r));
  }
  return column;
}

void check_tally_size(const Spectrum& spectrum, const Ancestry& ancestry, Precision bits) {
  const double p = thinning(ancestry);
  const auto m = static_cast<double>(ancestry.m);
  const double row_variance = m * p * (1 - p);
  // A tally varies no more than the kept genes that have a kept neighbour or are alone in their
  // allele, and no more than two for each gene.
  double events = m * p * p;
  for (const auto& [n, copies] : spectrum) {
    events += static_cast<double>(n * copies) * p * std::pow(1 - p, n - 1);
  }
  const auto depth = static_cast<double>(bits + 24);
  const auto width = [&](double variance) {
    return std::min(m + 1, 2 * std::sqrt(2 * std::log(2) * depth * variance) + depth / 8);
  };
  const double bytes = width(row_variance) * width(std::min(events, 4 * row_variance)) * depth / 8;
  if (bytes <= kMaxPlaneBytes) return;
  throw LimitError(fmt::format(
      "t = {} leaves about {:.0f} lineages of {} genes, whose table of {:.0f} MB is past the limit "
      "of {:.0f} MB: take a larger t or fewer digits",
      ancestry.t.decimal_or_fraction(), m * p, ancestry.m, bytes / 1e6, kMaxPlaneBytes / 1e6));
}

}  // namespace kingman
