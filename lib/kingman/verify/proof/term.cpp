#include "kingman/verify/proof/term.hpp"

#include <cstdlib>

namespace kingman::proof {
namespace {

constexpr std::size_t kMostTerms = 64;
constexpr std::size_t kMostFactors = 256;
constexpr Count kLargestGammaShift = 200;

std::size_t factor_count(const Term& term) {
  return term.factors.size() + term.divisors.size() + term.gammas.size() +
         term.reciprocal_gammas.size();
}

std::optional<Polynomial> polynomial_of(const Expression& expression, Budget& budget) {
  if (expression.size() != 1) return std::nullopt;
  const Term& term = expression[0];
  if (factor_count(term) != term.factors.size() || !term.parity.is_constant()) return std::nullopt;
  Polynomial product(Linear::number(alternating(term.parity.constant)));
  for (const Polynomial& factor : term.factors) product.multiply(factor, budget);
  return product;
}

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

/// Γ(z) for an integer z ≥ 1, and Γ(z)/Γ(θ) for z = θ + c.
RationalFunction gamma_value(const Linear& z, Budget& budget) {
  if (z != Linear::number(z.constant) && z != Linear::variable(kTheta) + z.constant) {
    throw InputError("a gamma function's argument must be an integer, or theta plus one");
  }
  const Count shift = std::abs(z.constant);
  if (shift > kLargestGammaShift) throw LimitError("a factorial is too large");
  budget.spend(static_cast<std::size_t>(4 + shift * shift));
  if (z.is_integer()) return factorial(z.constant - 1);
  const RationalFunction theta = RationalFunction::theta();
  return z.constant >= 0 ? rising(theta, shift) : 1 / rising(theta - shift, shift);
}

/// Charges for arithmetic in Q(θ), whose cost is that of a gcd.
void charge(const RationalFunction& value, Budget& budget) {
  const auto words = [](const fmpz_poly_struct* p) {
    return p->length * (1 + std::abs(fmpz_poly_max_bits(p)) / 64);
  };
  const PolynomialRatio ratio = value.expanded();
  const long size = words(ratio.get()->num) + words(ratio.get()->den);
  budget.spend(static_cast<std::size_t>(size + size * size / 16));
}

RationalFunction term_value(const Term& term, Budget& budget) {
  if (!term.parity.is_constant()) throw InputError("a variable has no value");
  RationalFunction value = alternating(term.parity.constant);
  const auto scale = [&](const RationalFunction& factor) { charge(value *= factor, budget); };
  Count gammas_of_theta = 0;
  for (const Linear& z : term.reciprocal_gammas) {
    if (z.is_constant() && z.constant <= 0) return 0;
    scale(1 / gamma_value(z, budget));
    gammas_of_theta -= z.slope[kTheta];
  }
  for (const Linear& z : term.gammas) {
    scale(gamma_value(z, budget));
    gammas_of_theta += z.slope[kTheta];
  }
  if (gammas_of_theta != 0) throw InputError("a term is not a rational function of theta");
  for (const Polynomial& factor : term.factors) scale(factor.in_theta());
  for (const Linear& divisor : term.divisors) scale(1 / Polynomial(divisor).in_theta());
  return value;
}

}  // namespace

Expression expression_of(const Linear& form) { return {Term{.factors = {Polynomial(form)}}}; }

std::optional<Linear> linear_form(const Expression& expression, Budget& budget) {
  const auto polynomial = polynomial_of(expression, budget);
  return polynomial ? polynomial->linear() : std::nullopt;
}

Expression add(Expression a, Expression b, Budget& budget) {
  if (auto sum = polynomial_of(a, budget)) {
    if (const auto other = polynomial_of(b, budget)) {
      sum->add(*other);
      return {Term{.factors = {*sum}}};
    }
  }
  if (a.size() + b.size() > kMostTerms) throw LimitError("an expression has too many terms");
  for (Term& term : b) a.push_back(std::move(term));
  return a;
}

Expression subtract(Expression a, Expression b, Budget& budget) {
  for (Term& term : b) term.parity = term.parity + 1;
  return add(std::move(a), std::move(b), budget);
}

Expression multiply(const Expression& a, const Expression& b, Budget& budget) {
  if (a.size() * b.size() > kMostTerms) throw LimitError("an expression has too many terms");
  Expression product;
  for (const Term& left : a) {
    for (const Term& right : b) {
      if (factor_count(left) + factor_count(right) > kMostFactors) {
        throw LimitError("a term has too many factors");
      }
      Term& term = product.emplace_back(left);
      term.parity = left.parity + right.parity;
      append(term.factors, right.factors);
      append(term.divisors, right.divisors);
      append(term.gammas, right.gammas);
      append(term.reciprocal_gammas, right.reciprocal_gammas);
      budget.spend(factor_count(term));
      for (const Polynomial& factor : term.factors) budget.spend(factor.length());
    }
  }
  return product;
}

std::optional<Expression> reciprocal(const Expression& a, const Domain& domain) {
  if (a.size() != 1) return std::nullopt;
  const Term& term = a[0];
  Term inverse{
      .parity = term.parity, .gammas = term.reciprocal_gammas, .reciprocal_gammas = term.gammas};
  for (const Linear& z : inverse.gammas) {
    if (!domain.proves_positive(z)) return std::nullopt;
  }
  for (const Polynomial& factor : term.factors) {
    const auto z = factor.linear();
    if (!z || !(domain.proves_positive(*z) || domain.proves_positive(-1 * *z))) return std::nullopt;
    inverse.divisors.push_back(*z);
  }
  for (const Linear& divisor : term.divisors) inverse.factors.emplace_back(divisor);
  return Expression{inverse};
}

RationalFunction value_in_theta(const Expression& expression, Budget& budget) {
  RationalFunction sum;
  for (const Term& term : expression) charge(sum += term_value(term, budget), budget);
  return sum;
}

}  // namespace kingman::proof
