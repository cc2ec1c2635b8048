#include "kingman/api/instance.hpp"

#include <fmt/format.h>

#include <cmath>

#include "kingman/catalog/catalog.hpp"
#include "kingman/error.hpp"

namespace kingman {

bool takes_whole_numbers(std::string_view flag) {
  const auto parameters = all_parameters();
  const auto info = std::ranges::find(parameters, flag, &ParameterInfo::name);
  return info != parameters.end() &&
         (std::holds_alternative<ParameterInfo::Member<Count>>(info->member) ||
          std::holds_alternative<ParameterInfo::Member<std::vector<Count>>>(info->member));
}

std::string flag_text(std::string_view flag, const Number& number) {
  if (const auto* text = std::get_if<std::string>(&number.content())) return *text;
  if (const auto* whole = std::get_if<long>(&number.content())) return std::to_string(*whole);
  const auto* real = std::get_if<double>(&number.content());
  if (real == nullptr) return "";
  // Where a fraction will be refused, the message should quote it as it was written.
  const bool is_whole = std::abs(*real) < 0x1p53 && *real == std::floor(*real);
  return is_whole || takes_whole_numbers(flag) ? fmt::format("{}", *real) : hex_text(*real);
}

Number Number::vector(const std::vector<Number>& values) {
  std::string text;
  for (const Number& value : values) text.append(text.empty() ? "" : ",") += flag_text("x", value);
  return text;
}

void clean_up_at_thread_exit() {
  struct Cleaner {
    ~Cleaner() { flint_cleanup(); }
  };
  thread_local const Cleaner cleaner;
}

Instance::Instance(std::string_view quantity, Flags flags) : entry_(&find_entry(quantity)) {
  clean_up_at_thread_exit();
  if (take_flag(flags, "as-printed")) route_ = Route::as_printed;
  threads_ = take_threads(flags);
  convert_units(flags);
  add_implied_flags(quantity, flags);
  const Stat stat = entry_->stats().front();
  for (const auto& [name, text] : flags) {
    if (entry_->use_of(name) == nullptr) {
      throw InputError(
          fmt::format("{} ({}) does not take {}", entry_->name, stat_name(stat), name));
    }
    find_parameter(name).set(parameters_, text);
  }
  parameters_ = checked_parameters(*entry_, stat, std::move(parameters_));
}

std::unique_ptr<Evaluator> Instance::borrow(Stat stat, const Number& setting,
                                            std::unique_ptr<Evaluator> used) const {
  clean_up_at_thread_exit();
  Parameters parameters = parameters_;
  const std::string_view name = stat_parameter(stat);
  if (!name.empty() && setting.content().index() != 0) {
    find_parameter(name).set(parameters, flag_text(name, setting));
  }
  auto evaluator = std::make_unique<Evaluator>(*entry_, stat, std::move(parameters), route_);
  if (!used) used = evaluators_.take();
  if (used) evaluator->take_law_of(*used);
  return evaluator;
}

void Instance::give_back(std::unique_ptr<Evaluator> evaluator) const {
  evaluators_.give_back(std::move(evaluator));
}

Range Instance::support() const {
  auto evaluator = borrow(entry_->stats().front());
  const Range support = evaluator->support();
  give_back(std::move(evaluator));
  return support;
}

void Instance::draw(std::span<Count> variates, std::uint64_t seed) const {
  if (entry_->kind != Entry::Kind::discrete) {
    throw InputError(fmt::format("{} is not a discrete law", entry_->name));
  }
  std::unique_ptr<Sampler> sampler = samplers_.take();
  if (sampler) {
    clean_up_at_thread_exit();
    sampler->restart(seed);
  } else {
    // The variates invert the cdf, so a formula as printed is refused as it is for that.
    sampler = std::make_unique<Sampler>(
        std::get<std::shared_ptr<DiscreteLaw>>(borrow(Stat::cdf)->model()), seed);
  }
  sampler->draw(variates);
  samplers_.give_back(std::move(sampler));
}

}  // namespace kingman
