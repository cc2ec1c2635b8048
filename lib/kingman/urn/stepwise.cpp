#include "kingman/urn/stepwise.hpp"

#include <functional>
#include <numeric>

#include "kingman/error.hpp"
#include "kingman/number/interrupt.hpp"

namespace kingman::stepwise {
namespace {

void require_small(const Integer& steps) {
  if (steps > 5'000'000) throw LimitError("the draw-by-draw method is limited to 5,000,000 steps");
}

/// A law that is computed whole: entry i of the table is for the outcome origin + direction·i.
class WholeTableLaw final : public DiscreteLaw {
 public:
  using Fill = std::function<std::vector<Ball>(Precision)>;

  WholeTableLaw(Range support, Count origin, int direction, Fill fill)
      : support_(support), origin_(origin), direction_(direction), fill_(std::move(fill)) {}

  Range support() const override { return support_; }

  std::vector<Enclosure> pmf(Range xs, Precision bits) const override {
    if (bits > bits_) {
      table_ = fill_(bits + 48);
      bits_ = bits + 24;
    }
    std::vector<Enclosure> values;
    for (Count x = xs.first; x <= xs.last; ++x) {
      values.emplace_back(table_[(x - origin_) * direction_]);
    }
    return values;
  }

 private:
  Range support_;
  Count origin_;
  int direction_;
  Fill fill_;
  mutable std::vector<Ball> table_;
  mutable Precision bits_ = 0;
};

/// The number of successes, at most `most`, when draw i succeeds with weight(successes)/(total +
/// i).
template <class Weight>
WholeTableLaw::Fill successes(Count draws, Count most, const Rational& total,
                              const Weight& weight) {
  most = std::min(most, draws);
  require_small(Integer(draws) * (most + 1));
  return [=](Precision bits) {
    std::vector<Ball> law(most + 1, Ball::zero(bits));
    law[0] += 1;
    for (Count i = 0; i < draws; ++i) {
      checkpoint();
      const Rational all = total + i;
      const Ball divisor(all, bits);
      for (Count s = std::min(i, most); s >= 0; --s) {
        const Rational good = weight(s);
        law[s] /= divisor;
        if (s < most) law[s + 1].add_product(law[s], Ball(good, bits));
        law[s] *= Ball(all - good, bits);
      }
    }
    return law;
  };
}

/// A watched type keeps its weight until it is first drawn.
WholeTableLaw::Fill hits(const Urn& urn) {
  return successes(urn.draws, urn.types, urn.total(),
                   [urn](Count seen) { return Rational((urn.types - seen) * urn.weight); });
}

/// Every way to share the draws that the rest leaves among types of weight 1 is equally likely.
std::vector<Ball> counted(const Urn& urn, Count l, Precision bits) {
  const Count m = urn.draws;
  std::vector<Ball> on_rest{Ball(1, bits)};
  Ball all(1, bits);
  for (Count i = 0; i < m; ++i) {
    on_rest.push_back(on_rest.back() * Ball((urn.rest + i) / (i + 1), bits));
    all *= Ball((urn.total() + i) / (i + 1), bits);
  }
  // ways[j] shares j draws among the other n - x types so that none gets exactly l.
  std::vector<Integer> ways(m + 1);
  ways[0] = 1;
  std::vector<Ball> law(urn.types + 1, Ball::zero(bits));
  for (Count x = urn.types; x >= 0; --x) {
    checkpoint();
    for (Count j = 0; j <= m - x * l; ++j) law[x].add_product(ways[j], on_rest[m - x * l - j]);
    if (!law[x].is_zero()) law[x] *= binomial(urn.types, x) / all;
    std::vector<Integer> next(m + 1);
    std::partial_sum(ways.begin(), ways.end(), next.begin());
    for (Count j = l; j <= m; ++j) next[j] -= ways[j - l];
    ways = std::move(next);
  }
  return law;
}

}  // namespace

LawPointer atoms_law(const Urn& urn, Count seen) {
  const Range gain = urn.hit_support();
  return std::make_shared<WholeTableLaw>(Range{seen + gain.first, seen + gain.last}, seen, 1,
                                         hits(urn));
}

LawPointer count_law(const Urn& urn, Count l) {
  if (l == 0)
    return std::make_shared<WholeTableLaw>(urn.count_support(0), urn.types, -1, hits(urn));
  require_small(Integer(urn.types + 10) * (urn.draws + 10));
  return std::make_shared<WholeTableLaw>(
      urn.count_support(l), 0, 1, [urn, l](Precision bits) { return counted(urn, l, bits); });
}

LawPointer other_draws_law(const Urn& urn) {
  return std::make_shared<WholeTableLaw>(
      urn.other_draws_support(), 0, 1,
      successes(urn.draws, urn.draws, urn.total(), [urn](Count v) { return urn.rest + v; }));
}

LawPointer allele_law(Count m, const Rational& theta) {
  // The first gene brings an allele even at θ = 0.
  const Range support = formula::distinct_alleles_support(m, !theta.is_zero());
  return std::make_shared<WholeTableLaw>(
      support, support.first, 1,
      successes(m - support.first, m, theta + 1, [theta](Count) { return theta; }));
}

Rational Draws::chance_in_order() const {
  const Count size =
      std::reduce(draws.begin(), draws.end(), std::reduce(fresh.begin(), fresh.end()));
  require_small(Integer(size) * 100);
  Rational total = std::accumulate(weights.begin(), weights.end(), theta);
  Rational chance = 1;
  const auto draw = [&](const Rational& weight) {
    checkpoint();
    if (!total.is_zero()) chance *= weight / total;  // an empty urn gives a new type for sure
    total += 1;
  };
  for (std::size_t type = 0; type < draws.size(); ++type) {
    for (Count i = 0; i < draws[type]; ++i) draw(weights[type] + i);
  }
  for (const Count count : fresh) {
    for (Count i = 0; i < count; ++i) draw(i == 0 ? theta : i);
  }
  return chance;
}

Rational Draws::chance() const {
  Rational chance = chance_in_order() / factorial(std::ssize(fresh));
  Count size = 0;
  for (const auto* counts : {&draws, &fresh}) {
    for (const Count count : *counts) chance *= binomial(size += count, count);
  }
  return chance;
}

Integer arrangement_sum(const std::vector<Count>& counts, Count shift, Count total) {
  require_small(Integer(std::ssize(counts)) * total * (total / 2 + 1));
  // product[j] is the sum for the types so far and a total of j.
  std::vector<Integer> product(total + 1);
  std::vector<Integer> factor(total + 1);
  product[0] = 1;
  for (const Count count : counts) {
    for (Count a = 0; a <= total; ++a) {
      factor[a] = count + a + shift < 0 ? 0 : factorial(count + a + shift);
    }
    for (Count j = total; j >= 0; --j) {
      checkpoint();
      Integer sum;
      Integer ways = 1;
      for (Count a = 0; a <= j; ++a) {
        sum += ways * factor[a] * product[j - a];
        ways *= j - a;
        fmpz_divexact_si(ways.get(), ways.get(), a + 1);
      }
      product[j] = std::move(sum);
    }
  }
  return product[total];
}

Ball theta_mle(Count m, Count k, Precision bits) {
  const Precision steps = bits + 2 * Integer(m).bits() + 8;
  require_small(Integer(m) * steps);
  Ball low(0, 2 * steps);
  Ball high(m * m, 2 * steps);
  for (Count step = 0; step < steps; ++step) {
    checkpoint();
    const Ball theta = ldexp(low + high, -1);
    Ball excess(1 - k, 2 * steps);
    for (Count i = 1; i < m; ++i) excess += theta / (theta + i);
    if (!excess.is_negative() && !excess.is_positive()) break;
    (excess.is_negative() ? low : high) = theta;
  }
  return hull(low, high);
}

}  // namespace kingman::stepwise
