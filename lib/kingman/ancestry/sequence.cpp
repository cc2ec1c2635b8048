#include "kingman/ancestry/sequence.hpp"

#include <utility>

#include "kingman/number/interrupt.hpp"

#include KINGMAN_ARB_HEADER(arb_poly.h)

namespace kingman {
namespace {

constexpr Count kRememberedValues = 1 << 17;
constexpr Count kGammaBlock = 32;
/// Below this many outputs or terms, dot products beat a product of polynomials.
constexpr Count kShortCorrelation = 48;

Sequence::Fill gamma_fill(const Real& a, Precision bits, bool invert) {
  // An error in a is magnified up to k times, and k < 2^48.
  const Ball wide = a.enclose(bits + 48);
  return [wide, bits, invert, known = Count{1}, gamma = lift(1, wide)](Range ks) mutable {
    const Ball one = lift(1, wide);
    const Count start = std::max<Count>(ks.first, 1);
    // Blocks are mostly asked for in turn, and from the last one a short product gets here.
    if (std::abs(start - known) > 8 * kGammaBlock || gamma.accuracy() < bits) {
      gamma = rising(wide + 1, start - 1);
    } else if (start >= known) {
      gamma *= rising(wide + known, start - known);
    } else {
      gamma /= rising(wide + start, known - start);
    }
    known = start;
    std::vector<Ball> values;
    values.reserve(ks.size());
    if (ks.first == 0) values.push_back(rounded(invert ? wide : one / wide, bits));
    Ball value = rounded(invert ? one / gamma : gamma, bits);
    const Ball shift = rounded(wide, bits);
    for (Count k = start; k <= ks.last; ++k) {
      values.push_back(value);
      invert ? value /= shift + k : value *= shift + k;
    }
    return values;
  };
}

/// Arb wants its operands side by side. These copies share the limbs of the balls.
std::vector<arb_struct> views(std::span<const Ball> balls) {
  std::vector<arb_struct> result;
  result.reserve(balls.size());
  for (const Ball& ball : balls) result.push_back(*ball.get());
  return result;
}

}  // namespace

const Ball& Sequence::find(Count k) const {
  if (!domain_.contains(k)) return zero_;
  const Count index = (k - domain_.first) / block_size_;
  const Count first = domain_.first + index * block_size_;
  const Range block = domain_.intersect({first, first + block_size_ - 1});
  auto found = recent_.find(index);
  if (found == recent_.end()) {
    checkpoint();
    auto kept = older_.extract(index);
    std::vector<Ball> values = kept ? std::move(kept.mapped()) : fill_(block);
    if (std::ssize(recent_) * block_size_ >= kRememberedValues) {
      older_ = std::exchange(recent_, {});
    }
    found = recent_.emplace(index, std::move(values)).first;
  }
  current_ = block;
  values_ = found->second.data();
  return values_[k - first];
}

GammaTable::GammaTable(const Real& a, Precision bits)
    : value({0, kInfinite}, kGammaBlock, gamma_fill(a, bits, false)),
      inverse({0, kInfinite}, kGammaBlock, gamma_fill(a, bits, true)) {}

Ball Gammas::binomial(Count n, Count k) const {
  return factorial.value[n] * factorial.inverse[k] * factorial.inverse[n - k];
}

Ball Gammas::rising(Count a, Count k) const {
  return k == 0 ? Ball(1).with_precision(bits) : gamma.value[a + k] * gamma.inverse[a];
}

Ball dot(std::span<const Ball> a, std::span<const Ball> b, Precision bits) {
  Ball sum = Ball::zero(bits);
  arb_dot(sum.get(), nullptr, 0, views(a).data(), 1, views(b).data(), 1, std::ssize(a), bits);
  return sum;
}

std::vector<Ball> correlate(std::span<const Ball> a, std::span<const Ball> b, Count count,
                            Precision bits) {
  std::vector<Ball> sums(count, Ball::zero(bits));
  std::vector<arb_struct> left = views(a);
  const std::vector<arb_struct> right = views(b);
  const Count terms = std::ssize(a);
  const Count length = std::ssize(b);
  count = std::min(count, length);
  if (std::min(count, terms) < kShortCorrelation) {
    for (Count shift = 0; shift < count; ++shift) {
      checkpoint();
      arb_dot(sums[shift].get(), nullptr, 0, left.data(), 1, right.data() + shift, 1,
              std::min(terms, length - shift), bits);
    }
    return sums;
  }
  std::reverse(left.begin(), left.end());
  const Count size = terms - 1 + count;
  arb_ptr product = _arb_vec_init(size);
  _arb_poly_mullow(product, right.data(), std::min(length, size), left.data(), terms, size, bits);
  for (Count shift = 0; shift < count; ++shift) {
    arb_swap(sums[shift].get(), product + terms - 1 + shift);
  }
  _arb_vec_clear(product, size);
  return sums;
}

}  // namespace kingman
