#include "kingman/lineages/contour.hpp"

#include <cmath>
#include <vector>

#include "kingman/number/complex_ball.hpp"
#include "kingman/number/interrupt.hpp"

namespace kingman {
namespace {

struct Node {
  Ball real;
  Ball imaginary;
};

Ball modulus(const Node& node) {
  Ball result = Ball::zero(64);
  arb_hypot(result.get(), node.real.get(), node.imaginary.get(), 64);
  return result;
}

/// A ball around 0 that holds the relative error of a number with this radius and this size.
Ball relative_error(const Ball& value, const Ball& size) {
  Ball radius = Ball::zero(64);
  mag_set(arb_radref(radius.get()), arb_radref(value.get()));
  return radius / size;
}

/// exp(ut)/(u Π_{k=1..n} (k+a)(k+b)), where n = m - x, a + b = 2x - 1 + θ and ab = 2u, for
/// u = s + λ_x. For m = ∞ it is the limit after multiplying by Γ(m+1) Γ(m+θ).
class Transform {
 public:
  Transform(const Chain& chain, Count x, Precision bits)
      : count_(chain.is_infinite() ? kInfinite : chain.m - x),
        by_products_(prefers_products(chain, x, bits)),
        bits_(bits),
        t_(chain.t, bits),
        half_(ldexp(chain.theta.enclose(bits) + (2 * x - 1), -1)),
        half_squared_(half_ * half_) {}

  void evaluate(ComplexBall& result, const Ball& real, const Ball& imaginary) {
    checkpoint();
    acb_set_arb_arb(u_.get(), real.get(), imaginary.get());
    acb_mul_si(root_.get(), u_.get(), -2, bits_);
    acb_add_arb(root_.get(), root_.get(), half_squared_.get(), bits_);
    acb_sqrt(root_.get(), root_.get(), bits_);
    acb_mul_arb(result.get(), u_.get(), t_.get(), bits_);
    for (int side = 0; side < 2; ++side) {
      acb_neg(root_.get(), root_.get());
      acb_add_arb(argument_.get(), root_.get(), (half_ + 1).get(), bits_);
      if (by_products_) {
        acb_rising_ui(term_.get(), argument_.get(), count_, bits_);
        acb_mul(u_.get(), u_.get(), term_.get(), bits_);
        continue;
      }
      acb_lgamma(term_.get(), argument_.get(), bits_);
      acb_add(result.get(), result.get(), term_.get(), bits_);
      if (count_ == kInfinite) continue;
      acb_add_si(argument_.get(), argument_.get(), count_, bits_);
      acb_lgamma(term_.get(), argument_.get(), bits_);
      acb_sub(result.get(), result.get(), term_.get(), bits_);
    }
    acb_exp(result.get(), result.get(), bits_);
    acb_div(result.get(), result.get(), u_.get(), bits_);
  }

 private:
  Count count_;
  bool by_products_;
  Precision bits_;
  Ball t_;
  Ball half_;
  Ball half_squared_;
  ComplexBall u_, root_, argument_, term_;
};

/// Π 2λ_j over j = x+1..m, and for m = ∞ the limit after dividing by Γ(m+1) Γ(m+θ).
Ball rate_product(const Chain& chain, Count x, Precision bits) {
  const Ball shifted = chain.theta.enclose(bits) + x;
  const Ball plain = lift(x + 1, shifted);
  if (chain.is_infinite()) return exp(-log_gamma(plain) - log_gamma(shifted));
  return rising(plain, chain.m - x) * rising(shifted, chain.m - x);
}

/// The bits that the log-gammas lose: their size, and the square root near its branch point.
Precision gamma_guard(const Chain& chain, const Contour& contour) {
  const auto top = static_cast<double>(chain.is_infinite() ? contour.xs.first : chain.m);
  const double height = contour.offset + static_cast<double>(contour.nodes) * contour.step;
  return 20 + std::ilogb(2 + top + chain.near_theta + std::sqrt(height));
}

}  // namespace

Ball pi(Precision bits) {
  Ball result = Ball::zero(bits);
  arb_const_pi(result.get(), bits);
  return result;
}

bool prefers_products(const Chain& chain, Count x, Precision bits) {
  return !chain.is_infinite() && chain.m - x < bits / 4;
}

Ball quadrature_error(const Chain& chain, const Contour& contour, const ContourEdges& edges) {
  constexpr Precision kBits = 64;
  const Ball offset = exactly(contour.offset, kBits);
  const Ball reach = exactly(contour.reach, kBits);
  const auto [first, last] = contour.xs;
  // The distance from σ to the pole of the event's own factor: -λ_x, or 0 for a tail.
  Ball pole;
  if (contour.event == Event::equal) {
    pole = offset + chain.rate_gap(first, last, kBits);
  } else {
    pole = (offset - chain.rate(first, 2 * kBits)) * (contour.event == Event::below ? 1 : -1);
  }
  // 2(r-1)/(r+1) ≤ log r for r ≥ 1, and log(K/(K-1)) ≤ 1/(K-1).
  const Ball fall = (edges.before_last - edges.last) / (edges.before_last + edges.last);
  const Ball power = fall * (2 * (contour.nodes - 1)) - 1;
  if (!reach.is_below(offset) || !reach.is_below(pole) || !power.is_positive()) {
    return Ball::unknown(kBits);
  }
  const Ball half_period = pi(kBits) / exactly(contour.step, kBits);
  const Ball aliasing = (edges.left + edges.right) * (pole + reach) * half_period /
                        expm1(ldexp(reach * half_period, 1));
  return aliasing + edges.last * contour.nodes / power;
}

void integrate_contour(const Chain& chain, const Contour& contour, Precision bits,
                       std::span<Ball> values) {
  const auto [first, last] = contour.xs;
  const Precision working = bits + static_cast<Precision>(contour.loss) + 10 +
                            Integer(contour.nodes * contour.xs.size()).bits();
  const Precision wide = working + gamma_guard(chain, contour);
  const Ball offset = exactly(contour.offset, wide);
  const Ball step = exactly(contour.step, wide);
  const Ball reach = exactly(contour.reach, wide);
  const Ball rate = chain.rate(first, wide);

  Transform transform(chain, first, wide);
  ComplexBall value;
  ComplexBall s;
  const auto integrand = [&](const Ball& real, const Ball& imaginary) {
    transform.evaluate(value, real, imaginary);
    if (contour.event != Event::equal) {
      acb_set_arb_arb(s.get(), (real - rate).get(), imaginary.get());
      acb_div(value.get(), value.get(), s.get(), wide);
      acb_mul_arb(value.get(), value.get(), rate.get(), wide);
    }
    Node node{Ball::zero(working), Ball::zero(working)};
    arb_set_round(node.real.get(), acb_realref(value.get()), working);
    arb_set_round(node.imaginary.get(), acb_imagref(value.get()), working);
    return node;
  };
  const Ball centre = integrand(offset, 0).real;
  const Ball inverse = 1 / centre;
  ContourEdges edges{integrand(offset - reach, 0).real * inverse,
                     integrand(offset + reach, 0).real * inverse};

  // A rectangle grows under repeated rotation, so keep midpoints and one bound on their relative
  // error in the complex modulus.
  std::vector<Node> nodes;
  Ball drift = Ball::zero(64);
  for (Count k = 1; k <= contour.nodes; ++k) {
    Node node = integrand(offset, step * k);
    node.real *= inverse;
    node.imaginary *= inverse;
    const Ball size = modulus(node);
    drift = hull(drift, relative_error(node.real, size) + relative_error(node.imaginary, size));
    nodes.push_back({node.real.midpoint(), node.imaginary.midpoint()});
  }

  Ball scale = abs(centre) * chain.survival(first, working) *
               rate_product(chain, first, wide).with_precision(working) *
               step.with_precision(working) / pi(working);
  const Ball theta = chain.theta.enclose(working);
  const Ball rounding = Ball::zero(64).widen(ldexp(1, 3 - working));
  std::vector<Ball> scales;
  Ball slope;
  Ball old_real;
  for (Count x = first;; ++x) {
    checkpoint();
    Ball& sum = values[x - first] = ldexp(lift(1, theta), -1);
    for (const Node& node : nodes) sum += node.real;
    scales.push_back(scale);
    if (x == last) break;
    // G_{x+1}(s) = G_x(s) (s+λ_x)/λ_{x+1}, so w(z) gains the factor 1 + z/(σ+λ_x).
    const Ball distance = ldexp((theta + (x + first - 1)) * (x - first), -1) + offset;
    const Ball unit = (step / distance).with_precision(working);
    scale *= ldexp(distance, 1).with_precision(working) / ((theta + x) * (x + 1));
    edges.right *= 1 + reach / distance;
    drift += relative_error(unit, unit) + rounding;
    arf_struct* c = arb_midref(slope.get());
    arf_struct* saved = arb_midref(old_real.get());
    for (Count k = 1; k <= contour.nodes; ++k) {
      arf_struct* real = arb_midref(nodes[k - 1].real.get());
      arf_struct* imaginary = arb_midref(nodes[k - 1].imaginary.get());
      arf_mul_ui(c, arb_midref(unit.get()), k, working, ARF_RND_DOWN);
      arf_set(saved, real);
      arf_submul(real, imaginary, c, working, ARF_RND_DOWN);
      arf_addmul(imaginary, saved, c, working, ARF_RND_DOWN);
    }
  }

  // Relative errors that add up to d compound to at most exp(d) - 1, and every |w| is at most 1.
  drift = expm1(drift);
  edges.before_last = modulus(nodes[contour.nodes - 2]) / (1 + drift);
  edges.last = modulus(nodes.back()) / (1 + drift);
  const Ball error = quadrature_error(chain, contour, edges) + drift * contour.nodes;
  for (std::size_t i = 0; i < scales.size(); ++i) values[i].widen(error) *= scales[i];
}

}  // namespace kingman
