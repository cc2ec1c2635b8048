#include "kingman/ancestry/literal_lineages.hpp"
#include "kingman/catalog/catalog.hpp"
#include "kingman/error.hpp"
#include "kingman/law/exact_statistics.hpp"
#include "kingman/lineages/exact.hpp"
#include "kingman/lineages/lineage_law.hpp"
#include "kingman/lineages/lineage_time.hpp"

namespace kingman {
namespace {

constexpr ParameterUse kSampleOrPopulation{.name = "m", .may_be_infinite = true};
/// Up to this size the closed form is the twin.
constexpr Count kExactTwin = 200;

void require_finite_series(const Parameters& p) {
  if (*p.m == kInfinite) throw InputError("m = inf gives an infinite series, not a closed form");
  require_within_limit(*p.m <= (p.theta->symbolic ? 200 : 2000),
                       "exact forms are limited to m <= 2000, or m <= 200 with theta a symbol");
}

void check_lineages(const Parameters& p) {
  check_time_limit(p);
  require_relation(*p.m != kInfinite || has_started(p),
                   "m = inf needs t > 0: at t = 0 there are infinitely many lineages");
}

Model lineages_model(const Parameters& p) {
  return std::make_shared<LineageLaw>(*p.m, p.theta->value, p.t->value);
}

ExactModel lineages_exact(const Parameters& p) {
  require_finite_series(p);
  const Count m = *p.m;
  const Count floor = m > 0 && !has_mutation(p) ? 1 : 0;
  return with_exact_theta(p, [&](const auto& theta) {
    return ExactDiscrete{
        {has_started(p) ? floor : m, m},
        [=](Count x) { return formula::lineages(m, x, theta); },
        [=](Count order) { return formula::lineages_factorial_moment(m, order, theta); }};
  });
}

Model lineages_twin(const Parameters& p) {
  if (*p.m <= kExactTwin || p.t->value.is_zero()) {
    return certified_model(lineages_exact(p), p.t->value);
  }
  return std::make_shared<LiteralLineages>(*p.m, p.theta->value, p.t->value);
}

void check_lineage_time(const Parameters& p) {
  require_relation(*p.r <= *p.m, "r must be at most m");
  require_relation(*p.r > 0 || *p.m == 0 || has_mutation(p),
                   "r = 0 needs theta > 0: without mutation the last lineage never ends");
  require_within_limit(p.order.value_or(0) <= 100, "lineage-time is limited to order <= 100");
}

template <class Lineages>
Model lineage_time_over(const Parameters& p) {
  const auto lineages_at = [m = *p.m, theta = p.theta->value](const Rational& time) {
    static const Rational longest = pow(Rational(10), 30);
    require_within_limit(time <= longest && time * longest >= 1,
                         "lineage-time is limited to times from 1e-30 to 1e30");
    return std::make_shared<Lineages>(m, theta, time);
  };
  return std::make_shared<LineageTimeLaw>(*p.m, *p.r, p.theta->value, lineages_at);
}

ExactModel lineage_time_exact(const Parameters& p) {
  return with_exact_theta(p, [&](const auto& theta) {
    const auto moment = [=](Count order) -> ExactForm {
      const Rational& value = p.theta->value;
      if (order == 1 && !p.theta->symbolic && value.is_integer() && value != 1 && value <= 2000 &&
          *p.r < *p.m) {
        return formula::telescoped_lineage_time_mean(*p.m, *p.r, value.floor().to_count());
      }
      if (*p.m == kInfinite) require_finite_series(p);
      require_within_limit((*p.m - *p.r) * order <= (p.theta->symbolic ? 1000 : 20'000),
                           "exact moments are limited to (m - r) * order <= 20000, or 1000 with "
                           "theta a symbol");
      return formula::lineage_time_moment(*p.m, *p.r, order, theta);
    };
    const auto cdf = [=] {
      require_finite_series(p);
      return ExactForm(formula::lineages_cdf(*p.m, *p.r, theta)).numerator();
    };
    return ExactContinuous{moment, cdf};
  });
}

/// Its moments integrate the closed cdf, which the sums over the rates do not use.
Model lineage_time_twin(const Parameters& p) {
  if (*p.m > kExactTwin) return lineage_time_over<LiteralLineages>(p);
  const ExpSum<Rational> cdf = formula::lineages_cdf(*p.m, *p.r, p.theta->value);
  const auto moment = [cdf](Count order) {
    Rational sum;
    for (const auto& [rate, coefficient] : cdf.terms()) {
      if (!rate.is_zero()) sum -= coefficient / pow(rate, order);
    }
    return sum * factorial(order);
  };
  return certified_model(ExactContinuous{moment, [cdf] { return ExactForm(cdf).numerator(); }}, 0);
}

/// The time to the most recent common ancestor, which does not depend on θ.
ExactModel lineage_time_as_printed(const Parameters& p) {
  require_relation(*p.r == 1, "the remark after (2.4) is about r = 1");
  Parameters plain = p;
  plain.theta = Rational(0);
  return lineage_time_exact(plain);
}

}  // namespace

std::vector<Entry> lineage_entries() {
  return {
      {.name = "lineages",
       .equations = {"2.3", "2.1", "A.8"},
       .kind = Entry::Kind::discrete,
       .summary = "non-mutant lineages of a sample of m at time t back; (2.1) is m = inf",
       .formula = "P_m(x) = (-1)^x Σ_{i=x..m} ρ_i C(m,i) C(i,x) (x+θ)_(i-1) / (θ+m)_(i)",
       .domain = "m ≤ 10^12 or m = inf; θ ≤ 10^9; 10^-12 ≤ t ≤ 10^6, or t = 0 for finite m",
       .example = "--m 146 --theta 9.48 --t 0.34 --x 0:4",
       .parameters = {kSampleOrPopulation, kTheta, kTime},
       .check = check_lineages,
       .model = lineages_model,
       .exact = lineages_exact,
       .twin = lineages_twin},
      {.name = "lineage-time",
       .equations = {"2.4"},
       .kind = Entry::Kind::continuous,
       .summary = "the time T_r at which the non-mutant lineages fall to r",
       .formula = "P[T_r ≤ x] = Σ_{y≤r} P_m(y), at t = x",
       .domain = "r ≤ m ≤ 10^12 or m = inf; θ ≤ 10^9, and θ > 0 for r = 0; x = 0 or "
                 "10^-30 ≤ x ≤ 10^30 (x ≥ 10^-13 for m = inf); order ≤ 100",
       .example = "--m 146 --r 1 --theta 9.48 --stat cdf --x 0.25,0.5,1",
       .parameters = {kSampleOrPopulation, {"r"}, kTheta},
       .check = check_lineage_time,
       .model = lineage_time_over<LineageLaw>,
       .exact = lineage_time_exact,
       .twin = lineage_time_twin,
       .erratum = Erratum{"2.4",
                          "the remark after (2.4) calls T_1 the time to the most recent common "
                          "ancestor, which it is only at θ = 0; as printed, T_1 has that time's "
                          "law for every θ",
                          lineage_time_as_printed}},
  };
}

}  // namespace kingman
