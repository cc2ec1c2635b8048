#include "kingman/ancestry/posterior_plane.hpp"

#include "kingman/number/interrupt.hpp"

namespace kingman {
namespace {

/// The most words in one operand of a multiplication. GMP needs about ten times that to work in.
constexpr Count kMaxPacked = Count{1} << 23;

void extend(Range& range, Count x) {
  range = range.empty() ? Range{x, x} : Range{std::min(range.first, x), std::max(range.last, x)};
}

Range columns_of(const std::vector<Plane::Row>& rows) {
  Range columns;
  for (const Plane::Row& row : rows) {
    if (row.values.empty()) continue;
    extend(columns, row.first);
    extend(columns, row.range().last);
  }
  return columns;
}

}  // namespace

Plane::Plane(Range rows, Range columns, Cut cut)
    : rows_(rows.intersect({0, cut.last_row})),
      columns_(columns),
      cut_(cut),
      limbs_(cell_count() * cut.limbs()) {}

Plane::Plane(Count first_row, const std::vector<Row>& rows, Cut cut)
    : Plane({first_row, first_row + std::ssize(rows) - 1}, columns_of(rows), cut) {
  const Precision scale = 64 * cut.limbs();
  const Integer largest = pow(Integer(2), scale) - 1;
  Ball bound;
  Integer cell;
  for (Count r = rows_.first; r <= rows_.last; ++r) {
    const Row& row = rows[r - first_row];
    Count y = row.first;
    for (const Ball& value : row.values) {
      if (value.is_positive()) {
        arf_struct* low = arb_midref(bound.get());
        arb_get_lbound_arf(low, value.get(), scale);
        arf_mul_2exp_si(low, low, scale);
        arf_get_fmpz(cell.get(), low, ARF_RND_FLOOR);
        fmpz_get_ui_array(&limbs_[offset(r, y)], cut.limbs(), std::min(cell, largest).get());
      }
      ++y;
    }
  }
  *this = trimmed();
}

Ball Plane::at(Count r, Count y) const {
  if (!columns_.contains(y)) return 0;
  Integer cell;
  fmpz_set_ui_array(cell.get(), &limbs_[offset(r, y)], cut_.limbs());
  return ldexp(cell, -64 * cut_.limbs());
}

Plane Plane::trimmed() const {
  const Count words = cut_.limbs();
  const Count lowest_bit = 64 * words - cut_.bits;
  const auto matters = [&](const mp_limb_t* cell) {
    const mp_limb_t* word = cell + lowest_bit / 64;
    return *word >> (lowest_bit % 64) != 0 ||
           std::any_of(word + 1, cell + words, [](mp_limb_t high) { return high != 0; });
  };
  Range rows;
  Range columns;
  for (Count r = rows_.first; r <= rows_.last; ++r) {
    for (Count y = columns_.first; y <= columns_.last; ++y) {
      if (!matters(&limbs_[offset(r, y)])) continue;
      extend(rows, r);
      extend(columns, y);
    }
  }
  Plane result(rows, columns, cut_);
  for (Count r = rows.first; r <= rows.last; ++r) {
    std::copy_n(&limbs_[offset(r, columns.first)], columns.size() * words,
                &result.limbs_[result.offset(r, columns.first)]);
  }
  return result;
}

/// Kronecker's substitution: one integer with a slot of double width for each cell, `stride` slots
/// a row. A slot of a product is below 1, since the factors are probabilities, so none carries.
std::vector<mp_limb_t> Plane::packed(Range rows, Count stride) const {
  const Count words = cut_.limbs();
  std::vector<mp_limb_t> slots(((rows.size() - 1) * stride + columns_.size()) * 2 * words);
  for (Count r = rows.first; r <= rows.last; ++r) {
    for (Count y = columns_.first; y <= columns_.last; ++y) {
      const Count slot = (r - rows.first) * stride + y - columns_.first;
      std::copy_n(&limbs_[offset(r, y)], words, &slots[slot * 2 * words]);
    }
  }
  return slots;
}

/// Adds the upper half of each slot of a·b, whose rows are `rows`.
void Plane::add_product(const std::vector<mp_limb_t>& a, const std::vector<mp_limb_t>& b,
                        Range rows) {
  const auto& longer = a.size() >= b.size() ? a : b;
  const auto& shorter = a.size() >= b.size() ? b : a;
  std::vector<mp_limb_t> product(a.size() + b.size());
  mpn_mul(product.data(), longer.data(), std::ssize(longer), shorter.data(), std::ssize(shorter));
  const Count words = cut_.limbs();
  mp_limb_t* cell = &limbs_[offset(rows.first, columns_.first)];
  const Count slots = rows.intersect(rows_).size() * columns_.size();
  for (Count slot = 0; slot < slots; ++slot, cell += words) {
    mpn_add_n(cell, cell, &product[(2 * slot + 1) * words], words);
  }
}

Plane convolve(const Plane& a, const Plane& b) {
  if (a.cell_count() == 0 || b.cell_count() == 0) return {Range{}, Range{}, a.cut_};
  const auto sum = [](Range x, Range y) { return Range{x.first + y.first, x.last + y.last}; };
  Plane result(sum(a.rows_, b.rows_), sum(a.columns_, b.columns_), a.cut_);
  const Count stride = result.columns_.size();
  const Count band = std::max<Count>(kMaxPacked / (stride * 2 * a.cut_.limbs()), 1);
  const Count last = result.rows_.last;
  for (Count i = a.rows_.first; i <= std::min(a.rows_.last, last - b.rows_.first); i += band) {
    const Range upper = a.rows_.intersect({i, i + band - 1});
    const std::vector<mp_limb_t> left = a.packed(upper, stride);
    for (Count j = b.rows_.first; j <= std::min(b.rows_.last, last - i); j += band) {
      checkpoint();
      const Range lower = b.rows_.intersect({j, j + band - 1});
      // GMP squares faster when it is given the same operand twice.
      if (&a == &b && i == j) {
        result.add_product(left, left, sum(upper, lower));
      } else {
        result.add_product(left, b.packed(lower, stride), sum(upper, lower));
      }
    }
  }
  return result.trimmed();
}

Plane convolution_power(const Plane& plane, Count copies) {
  if (copies == 1) return plane;
  const Plane half = convolution_power(plane, copies / 2);
  Plane square = convolve(half, half);
  return copies % 2 == 0 ? std::move(square) : convolve(square, plane);
}

Plane convolve_all(std::vector<Plane> planes) {
  // Joining the two smallest keeps the products balanced.
  const auto is_larger = [](const Plane& a, const Plane& b) {
    return a.cell_count() > b.cell_count();
  };
  const auto take_smallest = [&] {
    std::ranges::pop_heap(planes, is_larger);
    Plane smallest = std::move(planes.back());
    planes.pop_back();
    return smallest;
  };
  std::ranges::make_heap(planes, is_larger);
  while (planes.size() > 1) {
    const Plane first = take_smallest();
    planes.push_back(convolve(first, take_smallest()));
    std::ranges::push_heap(planes, is_larger);
  }
  return std::move(planes.front());
}

}  // namespace kingman
