#include "kingman/ancestry/posterior.hpp"

#include <cmath>

#include "kingman/ancestry/extra_sample.hpp"
#include "kingman/ancestry/posterior_law.hpp"
#include "kingman/ancestry/posterior_means.hpp"
#include "kingman/error.hpp"
#include "kingman/number/interrupt.hpp"
#include "kingman/urn/support.hpp"

namespace kingman {
namespace {

Posterior::Law make_law(LawFromBelow::Source source) {
  return std::make_shared<LawFromBelow>(std::move(source));
}

Posterior::Law certainly(Count x) { return std::make_shared<LawFromBelow>(x); }

Ball sum_of(const Plane::Row& row) {
  Ball sum;
  for (const Ball& value : row.values) sum += value;
  return sum;
}

Plane::Row marginal(const JointTally& joint) {
  Plane::Row row{joint.outcomes().first, {}};
  for (Count y = row.first; y <= joint.outcomes().last; ++y) {
    checkpoint();
    row.values.push_back(sum_of(joint.column(y)));
  }
  return row;
}

/// The share of an event of this mass that may be omitted, to lose 2^-bits in all.
Ball tolerance_within(const Ball& mass, Precision bits) {
  return ldexp(Ball(1).with_precision(64),
               std::min(-bits - std::lround(mass.log2_estimate()), -4L));
}

Plane::Row new_lineage_bounds(const Ancestry& ancestry, Count extra, Precision bits) {
  const ExtraSample more(ancestry, extra, bits + 4);
  const Plane::Row lineages = likely_lineages(ancestry, bits + 4);
  std::map<Count, Ball> sums;
  Count r = lineages.first;
  for (const Ball& chance : lineages.values) {
    const Mixture totals = more.lineages(r);
    const Count peak = totals.peak(more.likely_lineages(r));
    const Range kept = totals.window(peak, tolerance_within(chance, bits + 8)).range;
    for (Count total = kept.first; total <= kept.last; ++total) {
      sums[total - r].add_product(chance, totals.term(total));
    }
    ++r;
  }
  Plane::Row row{sums.begin()->first, {}};
  row.values.resize(sums.rbegin()->first - row.first + 1);
  for (auto& [gain, sum] : sums) row.values[gain - row.first] = std::move(sum);
  return row;
}

Plane::Row rediscovery_bounds(const Ancestry& ancestry, const JointTally& families, Count l,
                              Count extra, Precision bits) {
  const ExtraSample more(ancestry, extra, bits + 4);
  Plane::Row row;
  for (Count y = families.outcomes().first; y <= families.outcomes().last; ++y) {
    checkpoint();
    const Plane::Row weights = families.column(y);
    const Ball mass = sum_of(weights);
    if (mass.is_negligible_beside(1, bits + 4)) continue;
    const Range rs = weights.range();
    const std::vector<Ball> kept =
        more.rediscovered(l, y, rs, weights.values, tolerance_within(mass, bits + 8)).kept;
    row.values.resize(std::max(row.values.size(), kept.size()));
    for (std::size_t x = 0; x < kept.size(); ++x) row.values[x] += kept[x];
  }
  return row;
}

}  // namespace

class Posterior::Work {
 public:
  Work(Spectrum counts, const std::optional<Real>& theta, Rational t)
      : spectrum(std::move(counts)),
        ancestry{0, theta.value_or(Rational(1)), std::move(t)},
        is_certain(!theta || ancestry.t.is_zero()) {
    for (const auto& [n, copies] : spectrum) {
      ancestry.m += n * copies;
      alleles += copies;
    }
  }

  /// When nothing is random, a count is its present value at t = 0, and else 0.
  Law frozen(Count present) const { return certainly(ancestry.t.is_zero() ? present : 0); }
  bool has_mutation() const { return !ancestry.theta.is_zero(); }

  const PosteriorMeans& means(Precision bits) {
    if (!means_ || means_->bits() < bits) means_.emplace(spectrum, ancestry, bits);
    return *means_;
  }

  const JointTally& families(Count l, Precision bits) {
    if (!families_ || family_size_ != l || families_->bits() < bits) {
      families_.emplace(spectrum, ancestry, Tally{Tally::Kind::families_of_size_l, l}, bits);
      family_size_ = l;
    }
    return *families_;
  }

  Range family_support(Count l) const {
    if (!has_mutation()) return formula::families_support(l, ancestry.m, false);
    Count most = 0;
    for (const auto& [n, copies] : spectrum) most += n / l * copies;
    return {0, most};
  }

  Spectrum spectrum;
  Ancestry ancestry;
  Count alleles = 0;
  bool is_certain;

 private:
  std::optional<PosteriorMeans> means_;
  std::optional<JointTally> families_;
  Count family_size_ = 0;
};

Posterior::Posterior(Spectrum spectrum, const std::optional<Real>& theta, Rational t)
    : work_(std::make_shared<Work>(std::move(spectrum), theta, std::move(t))) {
  if (!work_->has_mutation() && work_->alleles > 1) {
    throw RelationError("at theta = 0 a sample has one allele, but this one has " +
                        std::to_string(work_->alleles));
  }
}

void Posterior::check_size(Precision bits) const {
  if (work_->is_certain) return;
  check_tally_size(work_->spectrum, work_->ancestry, LawFromBelow::depth(bits));
}

Posterior::Law Posterior::lineages() const {
  if (work_->is_certain) return work_->frozen(work_->ancestry.m);
  return std::make_shared<LineageLaw>(work_->ancestry.lineages());
}

Posterior::Law Posterior::ancestral_alleles() const {
  if (work_->is_certain) return work_->frozen(work_->alleles);
  return make_law({{work_->has_mutation() ? 0 : 1, work_->alleles},
                   [work = work_](Precision bits) {
                     return marginal(
                         {work->spectrum, work->ancestry, {Tally::Kind::alleles}, bits});
                   },
                   [work = work_](Precision bits) { return work->means(bits).alleles(); }});
}

Posterior::Law Posterior::ancestral_alleles(Count l) const {
  Count exactly = 0;
  Count at_least = 0;
  for (const auto& [n, copies] : work_->spectrum) {
    exactly += n == l ? copies : 0;
    at_least += n >= l ? copies : 0;
  }
  if (work_->is_certain) return work_->frozen(exactly);
  if (!work_->has_mutation() && work_->ancestry.m == 1) return certainly(exactly);
  const Tally tally{Tally::Kind::alleles_with_l_lineages, l};
  return make_law({{0, at_least},
                   [work = work_, tally](Precision bits) {
                     return marginal({work->spectrum, work->ancestry, tally, bits});
                   },
                   [work = work_, l](Precision bits) { return work->means(bits).alleles(l); }});
}

Posterior::Law Posterior::families(Count l) const {
  const Count m = work_->ancestry.m;
  if (work_->is_certain) return work_->frozen(l == 1 ? m : 0);
  // An allele of n genes can lose 0 or 2..n of its n singleton families, and one gene can lose 1.
  const Count rarest = work_->spectrum.begin()->first;
  const Count commonest = work_->spectrum.rbegin()->first;
  const auto is_hole = [=](Count y) {
    return l == 1 && rarest > 1 && (commonest == 2 ? y % 2 == 1 : y == m - 1);
  };
  return make_law({work_->family_support(l),
                   [work = work_, l](Precision bits) { return marginal(work->families(l, bits)); },
                   [work = work_, l](Precision bits) { return work->means(bits).families(l); },
                   is_hole});
}

Enclosure Posterior::allele_older(Count n, Precision bits) const {
  if (work_->is_certain) return Rational(work_->ancestry.t.is_zero() ? 1 : 0);
  if (!work_->has_mutation()) return Rational(1);
  return work_->means(bits).allele_older(n);
}

Posterior::Law Posterior::new_lineages(Count extra) const {
  if (work_->is_certain) return work_->frozen(extra);
  const Ancestry& ancestry = work_->ancestry;
  const auto mean = [ancestry, extra](Precision bits) {
    // One more gene adds about 1/m² of the mean, which the difference cancels.
    const Precision wide = bits + 2 * Integer(ancestry.m).bits() + 8;
    return *ancestry.of_size(ancestry.m + extra).lineages().factorial_moment(1, wide) -
           *ancestry.lineages().factorial_moment(1, wide);
  };
  return make_law(
      {{0, extra},
       [ancestry, extra](Precision bits) { return new_lineage_bounds(ancestry, extra, bits); },
       mean});
}

Posterior::Law Posterior::families_rediscovered(Count l, Count extra) const {
  if (work_->is_certain) return certainly(0);
  return make_law({{0, std::min(extra, work_->family_support(l).last)},
                   [work = work_, l, extra](Precision bits) {
                     return rediscovery_bounds(work->ancestry, work->families(l, bits), l, extra,
                                               bits);
                   },
                   [work = work_, l, extra](Precision bits) {
                     return work->means(bits).families_rediscovered(l, extra);
                   }});
}

}  // namespace kingman
