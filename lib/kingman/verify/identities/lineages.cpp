// The death process: (2.1) to (2.4), and its mixture form (2.7).

#include <set>

#include "kingman/verify/identity.hpp"
#include "kingman/verify/sums.hpp"

namespace kingman::verify {
namespace {

constexpr Sizes kLight{kUsualMaxM, kLargestMaxM};

template <class F>
void forward_equation(Cases<F>& c, Count m) {
  const auto outflow = [&](Count x) {
    return c.death_rate(x, c.theta) * c.lineages(m, x, c.theta);
  };
  for (const Count x : c.each("x", 0, m)) {
    c.equal(c.lineages(m, x, c.theta).derivative(), outflow(x + 1) - outflow(x));
  }
}

/// Every column of the transition matrix solves the same equation: only the start tells them apart.
template <class F>
void backward_equation(Cases<F>& c, Count m) {
  for (const Count x : c.each("x", 0, m)) {
    const ExpSum<F> law = c.lineages(m, x, c.theta);
    c.equal(law.derivative(), c.death_rate(m, c.theta) * (c.lineages(m - 1, x, c.theta) - law));
    c.equal(law.at_time_zero(), x == m ? 1 : 0);
  }
}

/// P_m(x; s+t) = Σ_y P_m(y; s) P_y(x; t). A case compares the coefficients of one exp(-λ s).
template <class F>
void chapman_kolmogorov(Cases<F>& c, Count m) {
  std::vector<ExpSum<F>> first_step;
  std::set<F> rates;
  for (Count y = 0; y <= m; ++y) {
    first_step.push_back(c.lineages(m, y, c.theta));
    for (const auto& term : first_step.back().terms()) rates.insert(term.first);
  }
  for (const Count x : c.each("x", 0, m)) {
    std::vector<ExpSum<F>> second_step(m + 1);
    for (Count y = x; y <= m; ++y) second_step[y] = c.lineages(y, x, c.theta);
    for (const F& rate : rates) {
      const auto weight = [&](Count y) {
        const auto found = first_step[y].terms().find(rate);
        return found == first_step[y].terms().end() ? F() : found->second;
      };
      const auto through = [&](Count y) {
        const F factor = weight(y);
        return factor.is_zero() ? ExpSum<F>() : factor * second_step[y];
      };
      c.equal(ExpSum<F>(weight(x), rate), sum(x, m, through));
    }
  }
}

/// The law of a sum of exponentials with distinct rates, by partial fractions.
template <class F>
void lineage_time(Cases<F>& c, Count m) {
  std::vector<F> rate;
  for (Count j = 0; j <= m; ++j) rate.push_back(c.death_rate(j, c.theta));
  for (const Count r : c.each("r", 0, m)) {
    ExpSum<F> cdf(1);
    for (Count j = r + 1; j <= m; ++j) {
      F weight = -1;
      for (Count k = r + 1; k <= m; ++k) {
        if (k != j) weight *= rate[k] / (rate[k] - rate[j]);
      }
      cdf.add(weight, rate[j]);
    }
    c.equal(c.lineages_cdf(m, r, c.theta), cdf);
  }
}

/// The factor m_[i]/(θ+m)_(i) lies in [0, 1] and tends to 1, so the limit passes through the sum.
template <class F>
void population_limit(Cases<F>& c, Count m) {
  for (const Count x : c.each("x", 0, m)) {
    ExpSum<F> law;
    for (const Count i : c.each("i", x, m)) {
      const F coefficient = c.population_coefficient(i, x, c.theta) * falling(Rational(m), i) /
                            rising(c.theta + m, i);
      c.equal(c.lineages_coefficient(i, m, x, c.theta), coefficient);
      law.add(coefficient, c.death_rate(i, c.theta));
    }
    c.equal(c.lineages(m, x, c.theta), law);
  }
}

/// The moment of order m has degree at most m in p and in q, so m+1 values of each decide it for
/// all.
template <class F>
void transition_moments(Cases<F>& c, Count m) {
  for (const Count a : c.each("a", 0, m)) {
    for (const Count b : c.each("b", 0, m)) {
      const Rational p(a, std::max(m, Count{1}));
      const Rational q(b, std::max(m, Count{1}));
      const ExpSum<F> moment = c.transition_moment(q, p, m, c.theta);
      c.equal(moment.at_time_zero(), pow(p, m));
      ExpSum<F> change = -c.death_rate(m, c.theta) * moment;
      if (m > 0) {
        change +=
            Rational(m, 2) * (c.theta * q + (m - 1)) * c.transition_moment(q, p, m - 1, c.theta);
      }
      c.equal(moment.derivative(), change);
    }
  }
}

/// The backward equation, which with T_r = 0 at m = r determines every moment.
template <class F>
void lineage_time_moments(Cases<F>& c, Count m) {
  for (const Count r : c.each("r", 1, m - 1)) {
    const auto moment = [&](Count size, Count order) {
      return order == 0 || size == r ? F(order == 0 ? 1 : 0)
                                     : c.lineage_time_moment(size, r, order, c.theta);
    };
    for (const Count k : c.each("k", 1, 3)) {
      c.equal((moment(m, k) - moment(m - 1, k)) * c.death_rate(m, c.theta), moment(m, k - 1) * k);
    }
    for (const Count theta : c.each("whole theta", 0, 4)) {
      if (theta == 1) continue;
      c.equal(F(c.telescoped_lineage_time_mean(m, r, theta)),
              F(sum(r + 1, m, [&](Count j) { return Rational(2, j * (j - 1 + theta)); })));
    }
  }
}

}  // namespace

Identities lineage_identities() {
  return {
      {"population-total",
       {"2.1"},
       "Σ_n d_n = 1, in the coefficient of each E_m",
       kLight,
       [](auto& c, Count m) {
         const auto term = [&](Count n) { return c.population_coefficient(m, n, c.theta); };
         c.equal(sum(0, m, term), m == 0 ? 1 : 0);
       }},
      {"population-forward",
       {"2.1"},
       "d/dt d_n = λ_{n+1} d_{n+1} - λ_n d_n, in the coefficient of each E_m",
       kLight,
       [](auto& c, Count m) {
         const auto flow = [&](Count i, Count n) {
           return c.death_rate(i, c.theta) * c.population_coefficient(m, n, c.theta);
         };
         for (const Count n : c.each("n", 0, m))
           c.equal(-flow(m, n), flow(n + 1, n + 1) - flow(n, n));
       }},
      {"population-limit",
       {"2.1", "2.3"},
       "Each term of P_m is that of (2.1) times m_[i]/(θ+m)_(i), which tends to 1",
       kLight,
       [](auto& c, Count m) { population_limit(c, m); }},
      {"transition-moments",
       {"2.2"},
       "The moment of order m solves the diffusion's equation from p^m; p = a/m, q = b/m",
       {7, 16},
       [](auto& c, Count m) { transition_moments(c, m); }},
      {"lineages-total",
       {"2.3"},
       "Σ_x P_m(x) = 1",
       kLight,
       [](auto& c, Count m) {
         c.equal(sum(0, m, [&](Count x) { return c.lineages(m, x, c.theta); }), 1);
       }},
      {"kolmogorov-forward",
       {"2.3"},
       "d/dt P_m(x) = λ_{x+1} P_m(x+1) - λ_x P_m(x)",
       kLight,
       [](auto& c, Count m) { forward_equation(c, m); }},
      {"kolmogorov-backward",
       {"2.3"},
       "d/dt P_m(x) = λ_m (P_{m-1}(x) - P_m(x)), from [x = m]",
       {kUsualMaxM, kLargestMaxM, 1},
       [](auto& c, Count m) { backward_equation(c, m); }},
      {"initial-condition",
       {"2.3"},
       "P_m(x) = [x = m] at t = 0",
       kLight,
       [](auto& c, Count m) {
         for (const Count x : c.each("x", 0, m)) {
           c.equal(c.lineages(m, x, c.theta).at_time_zero(), x == m ? 1 : 0);
         }
       }},
      {"chapman-kolmogorov",
       {"2.3"},
       "P_m(x; s+t) = Σ_y P_m(y; s) P_y(x; t)",
       {kUsualMaxM, 60},
       [](auto& c, Count m) { chapman_kolmogorov(c, m); }},
      {"lineages-moments",
       {"2.3"},
       "The mean and the other factorial moments of D_m are its law's",
       kLight,
       [](auto& c, Count m) {
         const auto law = [&](Count x) { return c.lineages(m, x, c.theta); };
         for (const Count r : c.each("r", 0, m + 1)) {
           c.equal(c.lineages_factorial_moment(m, r, c.theta), factorial_moment(r, m, law));
         }
       }},
      {"lineage-time",
       {"2.4"},
       "P[D_m ≤ r] is the cdf of a sum of exponentials of rates λ_{r+1..m}",
       kLight,
       [](auto& c, Count m) { lineage_time(c, m); }},
      {"lineage-time-moments",
       {"2.4"},
       "λ_m (E_m[T_r^k] - E_{m-1}[T_r^k]) = k E_m[T_r^(k-1)], and the mean telescopes",
       {8, 30, 2},
       [](auto& c, Count m) { lineage_time_moments(c, m); }},
      {"lineages-mixture",
       {"2.7", "2.15"},
       "P_m(x) = Σ_n d_n P[R_{n,m} = x], so (2.15) sums to 1",
       kLight,
       [](auto& c, Count m) {
         for (const Count x : c.each("x", 0, m)) {
           c.equal(c.lineages(m, x, c.theta),
                   c.mixture(m, [&](Count n) { return c.atoms(n, m, x, c.theta); }));
         }
       }},
      {"lineages-from-inner-sums",
       {"A.8"},
       "P_m(x) is the series in the sums J_i",
       kLight,
       [](auto& c, Count m) {
         for (const Count x : c.each("x", 0, m)) {
           c.equal(c.lineages_from_inner_sums(m, x, c.theta), c.lineages(m, x, c.theta));
         }
       }},
      {"inner-sum",
       {"A.9"},
       "J_i has its closed form, which is 0 for i > m",
       kLight,
       [](auto& c, Count m) {
         // J_i needs θ + x > 0, and J_0 has a pole at θ = 1.
         for (const Count x : c.each("x", c.theta.is_zero() ? 1 : 0, m)) {
           for (const Count i : c.each("i", x == 0 && c.theta == 1 ? 1 : x, m + 2)) {
             c.equal(c.inner_sum_closed(i, m, x, c.theta), c.inner_sum(i, m, x, c.theta));
           }
         }
       }},
  };
}

}  // namespace kingman::verify
