#include "kingman/kingman.hpp"

#include "kingman/api/batch.hpp"
#include "kingman/catalog/catalog.hpp"

namespace kingman {
namespace {

/// The points and their results are held in memory, at about 100 bytes each.
constexpr long kMaxRange = 10'000'000;

Flags flags_of(const Arguments& arguments) {
  Flags flags;
  const auto put = [&](const char* name, const Number& value) {
    if (value.content().index() != 0) flags.emplace(name, flag_text(name, value));
  };
  const auto put_all = [&](const char* name, const std::vector<Number>& values) {
    for (const Number& value : values) {
      std::string& text = flags[name];
      text.append(text.empty() ? "" : ",") += flag_text(name, value);
    }
  };
  put("l", arguments.l);
  put("n", arguments.n);
  put("m", arguments.m);
  put("extra", arguments.extra);
  put("y", arguments.y);
  put("r", arguments.r);
  put("k", arguments.k);
  put("given-lineages", arguments.given_lineages);
  put("i", arguments.i);
  put("v", arguments.v);
  put("z", arguments.z);
  put("w", arguments.w);
  put("new-draws", arguments.new_draws);
  put_all("counts", arguments.counts);
  put_all("atom-counts", arguments.atom_counts);
  put_all("extra-atom-counts", arguments.extra_atom_counts);
  put_all("extra-counts", arguments.extra_counts);
  put_all("new-counts", arguments.new_counts);
  put("theta", arguments.theta);
  put_all("weights", arguments.weights);
  put_all("x0", arguments.x0);
  put("t", arguments.t);
  if (arguments.as_printed) put("as-printed", "");
  if (arguments.threads != 0) put("threads", arguments.threads);
  return flags;
}

template <class T>
std::vector<Bounds<T>> paired(std::vector<T> ends) {
  std::vector<Bounds<T>> bounds;
  bounds.reserve(ends.size() / 2);
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    bounds.push_back({std::move(ends[i]), std::move(ends[i + 1])});
  }
  return bounds;
}

}  // namespace

Values::Values(std::shared_ptr<const Instance> instance, Stat stat, std::vector<Number> points)
    : instance_(std::move(instance)), stat_(stat), points_(std::move(points)) {}

std::vector<double> Values::nearest() const {
  return Batch{{&instance_, 1}, stat_, points_}.doubles(directed(Rounding::binary64(), false));
}

std::vector<std::string> Values::digits(long count) const {
  return Batch{{&instance_, 1}, stat_, points_}.texts(directed(checked_digits(count), false));
}

std::vector<Bounds<double>> Values::enclosure() const {
  const Batch batch{{&instance_, 1}, stat_, points_};
  return paired(batch.doubles(directed(Rounding::binary64(), true)));
}

std::vector<Bounds<std::string>> Values::enclosure(long digits) const {
  const Batch batch{{&instance_, 1}, stat_, points_};
  return paired(batch.texts(directed(checked_digits(digits), true)));
}

std::vector<std::string> Values::exact() const {
  return Batch{{&instance_, 1}, stat_, points_}.expressions();
}

Quantity::Quantity(std::string_view name, const Arguments& arguments)
    : instance_(std::make_shared<Instance>(name, flags_of(arguments))) {}

Quantity Quantity::from_flags(std::string_view name,
                              const std::map<std::string, std::string>& flags) {
  return Quantity(std::make_shared<Instance>(name, Flags(flags.begin(), flags.end())));
}

std::vector<std::string> Quantity::names() {
  std::vector<std::string> names;
  for (const Entry& entry : catalog()) names.emplace_back(entry.name);
  return names;
}

std::pair<Value, Value> Quantity::interval(const Number& level) const {
  const Values ends = at(Stat::interval, {level});
  return {Value(ends, 0), Value(ends, 1)};
}

std::pair<Value, Value> Quantity::narrowest(const Number& level) const {
  const Values ends = at(Stat::narrowest, {level});
  return {Value(ends, 0), Value(ends, 1)};
}

Values Quantity::at(Stat stat, std::vector<Number> points) const {
  return {instance_, stat, std::move(points)};
}

Values Quantity::over(Stat stat, long first, long last) const {
  const double size = std::max(static_cast<double>(last) - static_cast<double>(first) + 1, 0.0);
  require_within_limit(size <= kMaxRange && std::max(first, last) <= kMaxOutcome &&
                           std::min(first, last) >= -kMaxOutcome,
                       "a range is limited to 1e7 values, none of them past 1e13");
  std::vector<Number> points;
  points.reserve(static_cast<std::size_t>(size));
  for (long x = first; x <= last; ++x) points.emplace_back(x);
  return at(stat, std::move(points));
}

Bounds<long> Quantity::support() const {
  const Range support = instance_->support();
  return {support.first, support.last};
}

std::vector<long> Quantity::sample(std::size_t size, std::uint64_t seed) const {
  std::vector<long> variates(size);
  instance_->draw(variates, seed);
  return variates;
}

}  // namespace kingman
