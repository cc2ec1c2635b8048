#pragma once

#include <vector>

#include "kingman/number/ball.hpp"

namespace kingman {

/// Lower bounds, in fixed point, on the probabilities of a pair of integers (r, y), over a
/// rectangle outside which the bound is 0. Every step rounds down or drops cells, so they stay
/// lower bounds.
class Plane {
 public:
  /// Cells at the border that are below 2^-bits are dropped, and so are rows past `last_row`.
  struct Cut {
    Precision bits;
    Count last_row;

    Count limbs() const { return (bits + 8 + 63) / 64; }
  };

  /// The probabilities of y = first, first + 1, … for one r.
  struct Row {
    Count first = 0;
    std::vector<Ball> values;

    Range range() const { return {first, first + std::ssize(values) - 1}; }
  };

  /// From the rows r = first_row, first_row + 1, …, whose true values sum to at most 1.
  Plane(Count first_row, const std::vector<Row>& rows, Cut cut);

  Range rows() const { return rows_; }
  Range columns() const { return columns_; }
  Count cell_count() const { return rows_.size() * columns_.size(); }
  /// An exact ball, for a row of the rectangle.
  Ball at(Count r, Count y) const;

  /// The plane of the sum of two independent pairs, which must have the same cut.
  friend Plane convolve(const Plane& a, const Plane& b);

 private:
  Plane(Range rows, Range columns, Cut cut);

  Count offset(Count r, Count y) const {
    return ((r - rows_.first) * columns_.size() + y - columns_.first) * cut_.limbs();
  }
  std::vector<mp_limb_t> packed(Range rows, Count stride) const;
  void add_product(const std::vector<mp_limb_t>& a, const std::vector<mp_limb_t>& b, Range rows);
  Plane trimmed() const;

  Range rows_;
  Range columns_;
  Cut cut_;
  std::vector<mp_limb_t> limbs_;  ///< each cell is a fraction of cut_.limbs() words
};

/// The sum of `copies` ≥ 1 independent copies.
Plane convolution_power(const Plane& plane, Count copies);
/// The sum of one of each; there must be at least one.
Plane convolve_all(std::vector<Plane> planes);

}  // namespace kingman
