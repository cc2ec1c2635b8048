#include "kingman/ancestry/exact.hpp"
#include "kingman/catalog/catalog.hpp"
#include "kingman/error.hpp"
#include "kingman/transition/transition_law.hpp"

namespace kingman {
namespace {

void check_transition(const Parameters& p) {
  const Point start = on_simplex(*p.x0);
  require_within_limit(start.size() <= 100, "transition is limited to 100 types");
  require_within_limit(p.t->symbolic || p.t->value.is_zero() || p.t->value >= Rational(1, 10'000),
                       "t is below the limit of 1e-4 for transition");
  if (!sums_to_one(start)) throw InputError("the frequencies x0 must sum to 1");
  if (!p.weights) {
    if (has_mutation(p)) {
      throw InputError("transition needs weights, or theta-vector, unless theta = 0");
    }
    return;
  }
  const Point weights = on_simplex(*p.weights);
  if (!sums_to_one(weights)) throw InputError("the weights must sum to 1");
  if (weights.size() != start.size()) {
    throw InputError("weights and x0 must have the same number of types");
  }
}

template <TransitionLaw::Method method>
Model transition_model(const Parameters& p) {
  Point rates = on_simplex(p.weights.value_or(*p.x0));
  for (Rational& rate : rates) rate *= p.theta->value;
  return std::make_shared<TransitionLaw>(Diffusion{rates, on_simplex(*p.x0), p.t->value}, method);
}

ExactModel transition_exact(const Parameters& p) {
  if (p.x0->size() > 2) throw InputError("only the moments of two types have a closed form");
  return with_exact_theta(p, [&](const auto& theta) {
    return ExactContinuous{[=](Count order) {
      require_within_limit(order <= (p.theta->symbolic ? 30 : 100),
                           "exact moments are limited to order <= 100, or 30 with theta a symbol");
      return formula::transition_moment(p.weights.value_or(*p.x0).front(), p.x0->front(), order,
                                        theta);
    }};
  });
}

}  // namespace

std::vector<Entry> transition_entries() {
  return {{
      .name = "transition",
      .equations = {"2.2"},
      .kind = Entry::Kind::continuous,
      .summary = "the neutral Wright–Fisher transition law of allele frequencies",
      .formula = "Σ_n d_n(t) Σ_{|k|=n} Multinomial(k; n, x0) Dirichlet(x; θ·weights + k)",
      .domain =
          "θ ≤ 10^6; 10^-4 ≤ t ≤ 10^6, or t = 0. For two types, weights, x0 and x are the\n"
          "first type's; for up to 100 they are vectors that sum to 1, and there is only the\n"
          "density. It leaves out the atoms at 0 and 1 (mass); the cdf includes them",
      .example = "--theta 1 --weights 1/2 --x0 0.3 --t 0.01 --x 0.2,0.3,0.4",
      .parameters = {{"theta", 1'000'000}, {.name = "weights", .optional = true}, {"x0"}, kTime},
      .check = check_transition,
      .model = transition_model<TransitionLaw::Method::automatic>,
      .exact = transition_exact,
      .twin = transition_model<TransitionLaw::Method::second>,
  }};
}

}  // namespace kingman
