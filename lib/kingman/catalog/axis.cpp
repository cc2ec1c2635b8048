#include "kingman/catalog/axis.hpp"

#include <fmt/format.h>

#include "kingman/error.hpp"
#include "kingman/number/parse.hpp"

namespace kingman {
namespace {

constexpr Count kMaxRangeSize = 1'000'000'000;
constexpr long kMaxGeometricBits = 40'000;

Rational range_end(std::string_view text) {
  if (spells_infinity(text)) throw InputError("a range needs finite ends");
  return parse_rational(text);
}

}  // namespace

std::string Axis::Run::at(Count index) const {
  return step.is_zero() ? word : (first + step * index).decimal_or_fraction();
}

Axis::Axis(std::string_view text) {
  for (const std::string_view piece : split_list(text)) {
    if (piece.find(':') == std::string_view::npos) {
      runs_.push_back({std::string(piece)});
    } else {
      add_range(piece);
    }
  }
  if (runs_.empty()) throw InputError("no value is given");
}

Axis Axis::single(std::string text) {
  Axis axis;
  axis.runs_.push_back({std::move(text)});
  return axis;
}

void Axis::add_range(std::string_view text) {
  const std::size_t one = text.find(':');
  const std::size_t two = text.find(':', one + 1);
  const Rational first = range_end(text.substr(0, one));
  const Rational last = range_end(text.substr(one + 1, two - one - 1));
  const std::string_view step_text = two == std::string_view::npos ? "1" : text.substr(two + 1);
  const bool is_geometric = step_text.starts_with('x');
  const Rational step = range_end(step_text.substr(is_geometric ? 1 : 0));
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("the range {:.60} (first:last:step) {}", text, cause));
  };
  if (is_geometric && (first <= 0 || last <= 0 || step <= 0)) refuse("must be positive");

  const Rational second = is_geometric ? first * step : first + step;
  const int direction = (second - first).sign();
  const auto is_past_last = [&](const Rational& value) {
    return (value - last).sign() == direction;
  };
  if (direction == 0) refuse("never moves");
  if (is_past_last(first)) refuse("steps away from its last value");
  if (first != last && is_past_last(second)) refuse("has a step larger than its span");

  if (!is_geometric) {
    const Integer size = ((last - first) / step).floor() + 1;
    if (size > kMaxRangeSize) throw LimitError(fmt::format("{:.60} has over 1e9 values", text));
    runs_.push_back({"", first, step, size.to_count()});
    return;
  }
  // The values are exact, so they lengthen as they go.
  Rational value = first;
  for (long bits = 0; !is_past_last(value); value *= step) {
    bits += step.numerator().bits() + step.denominator().bits();
    if (bits > kMaxGeometricBits) {
      throw LimitError(fmt::format("{:.60} has too many steps; use a larger factor", text));
    }
    runs_.push_back({"", value, 1});
  }
}

double Axis::size() const {
  double size = 0;
  for (const Run& run : runs_) size += static_cast<double>(run.size);
  return size;
}

Axis Axis::ends() const {
  Axis ends;
  for (const Run& run : runs_) {
    // The second value shows whether a range of whole numbers has a whole step.
    for (Count index = 0; index < std::min<Count>(2, run.size - 1); ++index) {
      ends.runs_.push_back({run.at(index)});
    }
    ends.runs_.push_back({run.at(run.size - 1)});
  }
  return ends;
}

}  // namespace kingman
