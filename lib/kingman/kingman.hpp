#pragma once
// The public interface: any quantity of the catalogue, correctly rounded or exact.
//
//   const kingman::Quantity law("lineages", {.m = 146, .theta = "9.48", .t = "0.34"});
//   const double p = law.pmf(2).nearest();
//
// Any number of threads may use any object at once. Faults are thrown as the types of error.hpp,
// with the command line's messages. To stop a long call, throw from a CheckpointScope's hook.

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kingman/api/number.hpp"
#include "kingman/catalog/stat.hpp"
#include "kingman/error.hpp"
#include "kingman/number/interrupt.hpp"

namespace kingman {

class Instance;

/// The parameters of all quantities; `kingman show NAME` says which ones each takes.
/// C++ wants them named in this order.
struct Arguments {
  Number l{}, n{}, m{}, extra{}, y{}, r{}, k{}, given_lineages{};
  Number i{}, v{}, z{}, w{}, new_draws{};
  std::vector<Number> counts{}, atom_counts{}, extra_atom_counts{}, extra_counts{}, new_counts{};
  Number theta{};
  std::vector<Number> weights{}, x0{};
  Number t{};

  bool as_printed = false;  ///< an erratum as the preprint has it
  int threads = 0;          ///< for Values that take over a few milliseconds; 0 is all cores
};

/// lower ≤ the true value ≤ upper, as tightly as the format allows.
template <class T>
struct Bounds {
  T lower;
  T upper;
};

/// A statistic at several points, not yet computed. Each method computes it anew, and shares the
/// work among neighbouring outcomes. Value's methods say what the results are.
class Values {
 public:
  std::vector<double> nearest() const;
  std::vector<std::string> digits(long count) const;
  std::vector<Bounds<double>> enclosure() const;
  std::vector<Bounds<std::string>> enclosure(long digits) const;
  std::vector<std::string> exact() const;

 private:
  friend class Quantity;
  Values(std::shared_ptr<const Instance> instance, Stat stat, std::vector<Number> points);

  std::shared_ptr<const Instance> instance_;
  Stat stat_;
  std::vector<Number> points_;
};

/// A real number, not yet computed.
class Value {
 public:
  /// The nearest double, ties to even.
  double nearest() const { return values_.nearest()[index_]; }
  /// Rounded to `count` significant digits, such as "3.26e-1". It never underflows.
  std::string digits(long count) const { return values_.digits(count)[index_]; }
  /// The roundings down and up, which are equal if the value is a double.
  Bounds<double> enclosure() const { return values_.enclosure()[index_]; }
  /// The same to `digits` significant digits.
  Bounds<std::string> enclosure(long digits) const { return values_.enclosure(digits)[index_]; }
  /// A fraction, or an expression in SymPy's syntax. An InputError if there is no closed form.
  std::string exact() const { return values_.exact()[index_]; }

 private:
  friend class Quantity;
  explicit Value(Values values, std::size_t index = 0)
      : values_(std::move(values)), index_(index) {}

  Values values_;
  std::size_t index_;
};

/// A law or a single number at one parameter point. Copies are cheap.
class Quantity {
 public:
  /// `name` is one of names(), or an equation's number. The arguments are checked at once.
  Quantity(std::string_view name, const Arguments& arguments);
  /// The same from flags as the command line spells them, without the dashes: {{"m", "146"}, …}.
  /// It also takes generations, ne, ploidy, mu and theta-vector.
  static Quantity from_flags(std::string_view name,
                             const std::map<std::string, std::string>& flags);
  /// Every quantity, in the order of `kingman list`.
  static std::vector<std::string> names();

  /// For a quantity that is a single number.
  Value value() const { return one(Stat::value); }

  // Any real x will do, and so will ±∞: off the support the probability is 0.
  Value pmf(const Number& x) const { return one(Stat::pmf, x); }
  Value logpmf(const Number& x) const { return one(Stat::logpmf, x); }
  /// Without the atoms. For K types, x is Number::vector().
  Value pdf(const Number& x) const { return one(Stat::pdf, x); }
  Value logpdf(const Number& x) const { return one(Stat::logpdf, x); }
  /// P[X = x], for a continuous law with atoms.
  Value mass(const Number& x) const { return one(Stat::mass, x); }
  Value cdf(const Number& x) const { return one(Stat::cdf, x); }
  /// P[X > x].
  Value sf(const Number& x) const { return one(Stat::sf, x); }

  Value mean() const { return one(Stat::mean); }
  Value variance() const { return one(Stat::variance); }
  Value moment(long order) const { return one(Stat::moment, order); }
  Value factorial_moment(long order) const { return one(Stat::factorial_moment, order); }
  /// The least x with cdf(x) ≥ p.
  Value quantile(const Number& p) const { return one(Stat::quantile, p); }
  /// The ends of the interval with equal tails.
  std::pair<Value, Value> interval(const Number& level) const;
  /// The ends of a discrete law's interval with the fewest points, then the most mass.
  std::pair<Value, Value> narrowest(const Number& level) const;

  /// A statistic at each x, order, p or level, in any order. An interval gives two values for each.
  Values at(Stat stat, std::vector<Number> points) const;
  /// The same at the whole numbers first, …, last, of which there may be 10^7.
  Values over(Stat stat, long first, long last) const;

  /// A discrete law's least and greatest outcome; the greatest long if it has no end.
  Bounds<long> support() const;
  /// Exact variates of a discrete law: those of `kingman sample`, on every platform.
  std::vector<long> sample(std::size_t size, std::uint64_t seed) const;

 private:
  explicit Quantity(std::shared_ptr<const Instance> instance) : instance_(std::move(instance)) {}
  Value one(Stat stat, const Number& point = {}) const { return Value(at(stat, {point})); }

  std::shared_ptr<const Instance> instance_;
};

}  // namespace kingman
