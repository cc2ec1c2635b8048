#include "kingman/urn/saddle_circle.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "kingman/number/interrupt.hpp"

namespace kingman {
namespace {

/// A series whose mean is c deviations from 0 loses about 0.72 c² bits.
double allowed_deviations(Precision bits) { return std::sqrt(static_cast<double>(bits)) / 3; }

Geometric<Ball> size_of(const Geometric<ComplexBall>& values) {
  return {abs(values.first), abs(values.step)};
}

class Quadrature {
 public:
  Quadrature(const SeriesRun& run, const Circle& circle, Precision bits)
      : run_(run),
        circle_(circle),
        wanted_(1.125 * static_cast<double>(bits) + std::log2(1 + circle.spread) + 4),
        working_(static_cast<Precision>(wanted_ + 1.5 * std::sqrt(run.count)) + run.guard_bits + 8),
        tolerance_(ldexp(1, -static_cast<long>(wanted_))),
        radius_(exp(exactly(circle.log_radius, working_))),
        peak_(size_of(run.at(radius_))) {}

  std::vector<Ball> constant_terms() const {
    const Aliasing below = best_aliasing(-1, circle_.log_radius - run_.inner);
    const Aliasing above = best_aliasing(1, run_.outer - circle_.log_radius);
    const double needed = std::max(below.points, above.points);
    std::vector<Ball> sums(run_.count, Ball::unknown(working_));
    if (!(needed < 1e15)) return sums;
    // An odd number keeps the nodes off the negative axis, and pairs each with its conjugate.
    const Count points = 2 * static_cast<Count>(std::ceil(needed / 2)) + 1;
    Ball term = ldexp(peak_.first, -1);
    for (Ball& sum : sums) {
      sum = term;
      term *= peak_.step;
    }
    add_arc(points, sums);
    const Ball share = Ball(Rational(2, points), working_);
    for (Ball& sum : sums) sum *= share;
    widen(sums, {peak_.first * tolerance_, peak_.step});
    // The rule also picks up the terms z^(±points), z^(±2 points), …: Chernoff bounds those.
    for (const Aliasing* side : {&below, &above}) {
      widen(sums, {side->values.first * exp(exactly(-side->shift, working_) * points),
                   side->values.step});
    }
    return sums;
  }

 private:
  /// The series at ρ·exp(±shift), and how many points make the aliasing on that side negligible.
  struct Aliasing {
    double shift;
    Geometric<Ball> values;
    double points;
  };

  /// About log2 of the largest of values_j / F_j(ρ), which is at an end of the run.
  double log2_share(const Geometric<Ball>& values) const {
    if (!values.first.is_finite() || !values.step.is_finite()) return HUGE_VAL;
    const double step = values.step.log2_estimate() - peak_.step.log2_estimate();
    return values.first.log2_estimate() - peak_.first.log2_estimate() +
           static_cast<double>(run_.count - 1) * std::max(step, 0.0);
  }

  Aliasing best_aliasing(int side, double room) const {
    const double longest = std::min(0.9 * room, wanted_ / 8);
    const auto at = [&](double shift) {
      Geometric<Ball> values = size_of(run_.at(radius_ * exp(exactly(side * shift, working_))));
      const double points = (log2_share(values) + wanted_) * std::numbers::ln2 / shift;
      return Aliasing{shift, std::move(values), points};
    };
    // The first shift is the best one for a normal law.
    Aliasing best = at(std::min(std::sqrt(1.4 * wanted_) / circle_.spread, longest));
    for (const double factor : {0.5, 2.0}) {
      const double start = best.shift;
      while (best.shift * factor <= longest) {
        Aliasing next = at(best.shift * factor);
        if (!(next.points < best.points)) break;
        best = std::move(next);
      }
      if (best.shift != start) break;
    }
    return best;
  }

  /// Whether each of these sizes is at most `tolerance_` F_j(ρ). The share is geometric in j, so
  /// the ends of the run decide.
  bool is_negligible(const Geometric<Ball>& size) const {
    const Ball share = size.first / peak_.first;
    return share.is_below(tolerance_) &&
           (share * pow(size.step / peak_.step, run_.count - 1)).is_below(tolerance_);
  }

  /// Adds the nodes above the real axis that are not negligible, in batches that bound the memory.
  void add_arc(Count points, std::vector<Ball>& sums) const {
    constexpr std::size_t kBatch = 128;
    std::vector<Geometric<ComplexBall>> kept;
    Ball sine = Ball::zero(working_);
    Ball cosine = Ball::zero(working_);
    for (Count node = 1; 2 * node < points; ++node) {
      checkpoint();
      arb_sin_cos_pi(sine.get(), cosine.get(), Ball(Rational(2 * node, points), working_).get(),
                     working_);
      const ComplexBall z(radius_ * cosine, radius_ * sine);
      Geometric<ComplexBall> values = run_.at(z);
      if (!is_negligible(size_of(values))) {
        kept.push_back(std::move(values));
        if (kept.size() == kBatch) add_nodes(std::exchange(kept, {}), sums);
      } else if (!run_.ceiling || is_negligible(run_.ceiling(z, radius_))) {
        break;
      }
    }
    add_nodes(std::move(kept), sums);
  }

  /// Adds the nodes' real parts. With step^i for i < stride in a table, each sum is one dot
  /// product.
  void add_nodes(std::vector<Geometric<ComplexBall>> nodes, std::vector<Ball>& sums) const {
    const auto stride = static_cast<Count>(std::sqrt(run_.count));
    const Count size = std::ssize(nodes);
    // The guard bits serve the chains of products. Without them a dot product is much quicker.
    const Precision kept = std::lround(wanted_) + 4;
    std::vector<ComplexBall> firsts(size);
    std::vector<ComplexBall> powers;  // conjugated; those of one node are together
    for (Geometric<ComplexBall>& node : nodes) {
      ComplexBall power = Ball(1).with_precision(working_);
      for (Count i = 0; i < stride; ++i, power *= node.step) {
        acb_struct* conjugate = powers.emplace_back().get();
        acb_set_round(conjugate, power.get(), kept);
        acb_conj(conjugate, conjugate);
      }
      node.step = std::move(power);
    }
    // Arb wants its operands side by side. These copies share the limbs of the balls.
    const auto view = [](const ComplexBall& z, arb_struct* parts) {
      parts[0] = z.get()->real;
      parts[1] = z.get()->imag;
    };
    std::vector<arb_struct> near(2 * size * stride);
    std::vector<arb_struct> far(2 * size);
    for (Count i = 0; i < size * stride; ++i)
      view(powers[i], &near[2 * (i % stride * size + i / stride)]);
    for (Count j = 0; j < run_.count; ++j) {
      for (Count node = 0; node < size && j % stride == 0; ++node) {
        if (j > 0) nodes[node].first *= nodes[node].step;
        acb_set_round(firsts[node].get(), nodes[node].first.get(), kept);
        view(firsts[node], &far[2 * node]);
      }
      Ball sum = Ball::zero(working_);
      arb_dot(sum.get(), sums[j].get(), 0, far.data(), 1, near.data() + 2 * (j % stride) * size, 1,
              2 * size, kept);
      sums[j] = std::move(sum);
    }
  }

  static void widen(std::vector<Ball>& sums, Geometric<Ball> errors) {
    for (Ball& sum : sums) {
      sum.widen(errors.first);
      errors.first *= errors.step;
    }
  }

  const SeriesRun& run_;
  Circle circle_;
  double wanted_;  // the errors to aim for, in bits below F_j(ρ)
  Precision working_;
  Ball tolerance_;
  Ball radius_;
  Geometric<Ball> peak_;
};

}  // namespace

Count run_length(const Circle& circle, double drift, Precision bits) {
  const double length = 1 + 2 * allowed_deviations(bits) * circle.spread / (std::abs(drift) + 1e-9);
  return static_cast<Count>(std::min(length, 1024.0));
}

std::vector<Ball> constant_terms(const SeriesRun& run, const Circle& circle, Precision bits) {
  return Quadrature(run, circle, bits).constant_terms();
}

double solve_increasing(const std::function<double(double)>& f, double target, double low,
                        double high) {
  while (high - low > 1e-10) {
    const double middle = (low + high) / 2;
    (f(middle) < target ? low : high) = middle;
  }
  return low;
}

}  // namespace kingman
