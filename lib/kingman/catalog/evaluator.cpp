#include "kingman/catalog/evaluator.hpp"

#include <fmt/format.h>

#include "kingman/catalog/statistic.hpp"
#include "kingman/law/discrete_statistics.hpp"
#include "kingman/law/exact_statistics.hpp"

namespace kingman {
namespace {

bool is_symbolic(const std::optional<Scalar>& scalar) { return scalar && scalar->symbolic; }

/// Rounds one value in each way, if all are decided.
bool round_into(const Enclosure& value, std::span<const Rounding> roundings, Rounded* out) {
  for (const Rounding& rounding : roundings) {
    auto rounded = try_round(value, rounding);
    if (!rounded) return false;
    *out++ = *std::move(rounded);
  }
  return true;
}

/// A misprint can have poles where the true formula has none, so its errors name it.
ExactModel printed_model(const Erratum& erratum, const Parameters& parameters) {
  const std::string name = fmt::format("({}) as printed", erratum.equation);
  ExactModel model;
  naming_errors(name, [&] { model = erratum.as_printed(parameters); });
  if (auto* law = std::get_if<ExactDiscrete>(&model)) {
    law->pmf = [name, pmf = law->pmf](Count x) {
      ExactForm form;
      naming_errors(name, [&] { form = pmf(x); });
      return form;
    };
  }
  return model;
}

}  // namespace

Evaluator::Evaluator(const Entry& entry, Stat stat, Parameters parameters, Route route)
    : entry_(&entry),
      stat_(stat),
      parameters_(checked_parameters(entry, stat, std::move(parameters))),
      route_(route) {
  if (route != Route::as_printed) return;
  if (!entry.erratum) {
    throw InputError(fmt::format("{} has no erratum to evaluate as printed", entry.name));
  }
  if (entry.kind == Entry::Kind::discrete && stat != Stat::pmf) {
    throw InputError(
        fmt::format("a formula as printed is not a law, so it has no {}", stat_name(stat)));
  }
}

const ExactModel& Evaluator::exact_model() const {
  if (!exact_model_) {
    if (route_ == Route::as_printed) {
      exact_model_ = printed_model(*entry_->erratum, parameters_);
    } else if (entry_->exact != nullptr) {
      exact_model_ = entry_->exact(parameters_);
    } else {
      throw InputError(fmt::format("{} has no closed form", entry_->name));
    }
  }
  return *exact_model_;
}

Model Evaluator::model_from_exact() const {
  return certified_model(exact_model(), parameters_.t ? parameters_.t->value : 0);
}

const Model& Evaluator::model() const {
  if (!model_) {
    if (is_symbolic(parameters_.theta) || is_symbolic(parameters_.t)) {
      throw InputError("a symbolic theta or t has no numeric value; ask for the exact form");
    }
    const auto make = route_ == Route::fast   ? entry_->model
                      : route_ == Route::twin ? entry_->twin
                                              : nullptr;
    model_ = make != nullptr ? make(parameters_) : model_from_exact();
  }
  return *model_;
}

/// A tie defeats every precision of the fast route but not the closed form, so that goes second.
template <class Attempt>
auto Evaluator::decide(Precision first, Attempt attempt) const {
  try {
    return attempt(model(), Effort{first, 4 * first});
  } catch (const UndecidedError&) {
    checkpoint();
  }
  try {
    return attempt(model_from_exact(), Effort{first});
  } catch (const Error&) {  // there is no closed form, or it is too large
    return attempt(model(), Effort{8 * first, Effort{2 * first}.last});
  }
}

Range Evaluator::support() const {
  if (entry_->kind != Entry::Kind::discrete) {
    throw InputError(fmt::format("{} is not a discrete law", entry_->name));
  }
  if (is_symbolic(parameters_.theta) || is_symbolic(parameters_.t)) {
    return std::get<ExactDiscrete>(exact_model()).support;
  }
  return std::get<std::shared_ptr<DiscreteLaw>>(model())->support();
}

Range Evaluator::default_outcomes(long digits) const {
  if (entry_->kind != Entry::Kind::discrete) check({});  // it has no default, so it needs x
  if (const Range whole = support(); whole.size() <= 100'001) return whole;
  return decide(64, [&](const Model& model, Effort effort) {
    return central_range(*std::get<std::shared_ptr<DiscreteLaw>>(model), digits, effort);
  });
}

void Evaluator::check(const Outcomes& xs) const {
  if (!takes_outcome(stat_)) {
    if (xs.index() == 0) return;
    throw InputError(fmt::format("{} ({}) does not take x", entry_->name, stat_name(stat_)));
  }
  const auto* range = std::get_if<Range>(&xs);
  const auto* point = std::get_if<Point>(&xs);
  if (entry_->kind == Entry::Kind::discrete ? range == nullptr : point == nullptr) {
    throw InputError(fmt::format("{} ({}) needs x", entry_->name, stat_name(stat_)));
  }
  if (range != nullptr && (range->first < -kMaxOutcome || range->last > kMaxOutcome)) {
    throw LimitError(fmt::format("x is past the limit of {}", kMaxOutcome));
  }
  const std::size_t types = parameters_.x0 ? parameters_.x0->size() : 1;
  const bool has_two_types = parameters_.x0 && types <= 2;  // then the second may be left out
  if (point != nullptr && point->size() != types && !(has_two_types && point->size() <= 2)) {
    throw InputError(fmt::format("x has {} values, but needs {}", point->size(), types));
  }
}

std::vector<Enclosure> Evaluator::enclose(const Outcomes& xs, Precision bits) const {
  check(xs);
  return decide(64, [&](const Model& model, Effort effort) {
    return enclose_statistic(model, stat_, parameters_, xs, bits, effort);
  });
}

std::vector<Rounded> Evaluator::round(const Outcomes& xs, const Rounding& rounding) const {
  return round(xs, {&rounding, 1});
}

std::vector<Rounded> Evaluator::round(const Outcomes& xs,
                                      std::span<const Rounding> roundings) const {
  const bool is_integer =
      entry_->kind == Entry::Kind::discrete && (stat_ == Stat::quantile || gives_two_ends(stat_));
  std::vector<Rounding> wanted(roundings.begin(), roundings.end());
  Precision first = 0;
  for (Rounding& rounding : wanted) {
    first = std::max(first, rounding.first_precision());
    if (is_integer && rounding.unit != Rounding::Unit::binary64) rounding = Rounding::decimals(0);
  }

  std::vector<Enclosure> values = enclose(xs, first);
  std::vector<Rounded> results(values.size() * wanted.size());
  const auto settle = [&](const Enclosure& value, std::size_t index) {
    return round_into(value, wanted, &results[index * wanted.size()]);
  };
  std::vector<std::size_t> open;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (!settle(values[index], index)) open.push_back(index);
  }

  // Neighbours that are both undecided are asked for again together.
  const auto* range = std::get_if<Range>(&xs);
  const auto retry = [&](const Model& model, Precision bits, Effort effort) {
    std::vector<std::size_t> still_open;
    for (std::size_t start = 0, end = 0; start < open.size(); start = end) {
      for (++end; end < open.size() && open[end] <= open[end - 1] + 1;) ++end;
      const std::size_t offset = range != nullptr ? open[start] : 0;
      const Outcomes part = range != nullptr
                                ? Range{range->first + static_cast<Count>(open[start]),
                                        range->first + static_cast<Count>(open[end - 1])}
                                : xs;
      values = enclose_statistic(model, stat_, parameters_, part, bits, effort);
      for (std::size_t i = start; i < end; ++i) {
        if (!settle(values[open[i] - offset], open[i])) still_open.push_back(open[i]);
      }
    }
    open = std::move(still_open);
    return open.empty() ? std::optional(true) : std::nullopt;
  };
  if (!open.empty()) {
    decide(2 * first, [&](const Model& model, Effort effort) {
      return refine(effort, [&](Precision bits) { return retry(model, bits, effort); });
    });
  }
  return results;
}

std::vector<ExactForm> Evaluator::exact(const Outcomes& xs) const {
  check(xs);
  std::vector<ExactForm> forms = exact_statistic(exact_model(), stat_, parameters_, xs);
  if (time_symbol().empty()) {
    const auto* point = std::get_if<Point>(&xs);
    const Rational time = parameters_.t ? parameters_.t->value : point ? point->front() : 0;
    for (ExactForm& form : forms) form = form.at_time(time);
  }
  return forms;
}

std::string_view Evaluator::time_symbol() const { return is_symbolic(parameters_.t) ? "t" : ""; }

}  // namespace kingman
