#include "kingman/catalog/request.hpp"

#include <fmt/format.h>

#include "kingman/catalog/catalog.hpp"
#include "kingman/catalog/grid.hpp"
#include "kingman/error.hpp"
#include "kingman/number/parse.hpp"

namespace kingman {
namespace {

void read_spelling(Request& request, Flags& flags) {
  const auto digits = take_count(flags, "digits", 1, kMaxDigits);
  const auto decimals = take_count(flags, "decimals", 0, kMaxDigits);
  const auto round = take_flag(flags, "round");
  request.exact = take_flag(flags, "exact").has_value();
  request.enclosure = take_flag(flags, "enclosure").has_value();
  if (round && *round != "binary64") throw InputError("round can only be binary64");
  if ((digits ? 1 : 0) + (decimals ? 1 : 0) + (round ? 1 : 0) + (request.exact ? 1 : 0) > 1) {
    throw InputError("give only one of digits, decimals, round and exact");
  }
  if (request.exact && request.enclosure) throw InputError("an exact form has no enclosure");
  if (digits) request.rounding = Rounding::digits(*digits);
  if (decimals) request.rounding = Rounding::decimals(*decimals);
  if (round) request.rounding = Rounding::binary64();
}

Inputs read_inputs(const Request& request, Flags& flags) {
  const bool rounds_to_double = request.rounding.unit == Rounding::Unit::binary64;
  const std::string name =
      take_flag(flags, "inputs").value_or(rounds_to_double ? "binary64" : "decimal");
  if (name != "decimal" && name != "binary64")
    throw InputError("inputs must be decimal or binary64");
  return name == "decimal" ? Inputs::decimal : Inputs::binary64;
}

Axis read_axis(std::string_view name, const std::string& text, bool is_vector) {
  if (is_vector && (name == "counts" || text.find(':') == std::string::npos))
    return Axis::single(text);
  std::optional<Axis> axis;
  naming_errors(name, [&] { axis.emplace(text); });
  return *std::move(axis);
}

Grid read_grid(const Request& request, Flags& flags) {
  Grid grid;
  grid.inputs = read_inputs(request, flags);
  if (const auto x = take_flag(flags, "x")) {
    if (!takes_outcome(request.stat)) {
      throw InputError(
          fmt::format("{} ({}) does not take x", request.entry->name, stat_name(request.stat)));
    }
    const auto x0 = flags.find("x0");
    grid.outcomes = read_axis("x", *x, x0 != flags.end() && split_list(x0->second).size() > 1);
  }
  const std::vector<const ParameterInfo*> parameters =
      parameters_of(*request.entry, {&request.stat, 1});
  for (const ParameterInfo* parameter : parameters) {
    if (const auto text = take_flag(flags, parameter->name)) {
      grid.dimensions.push_back(
          {parameter, read_axis(parameter->name, *text, parameter->is_vector())});
    }
  }
  if (const auto path = take_flag(flags, "points")) {
    grid.read_points(*path, parameters, takes_outcome(request.stat));
  }
  if (!flags.empty()) {
    throw InputError(fmt::format("{} ({}) does not take {}", request.entry->name,
                                 stat_name(request.stat), flags.begin()->first));
  }
  return grid;
}

/// Finds a bad or oversized value before any work is done or any row is written.
void check_corners(const Request& request) {
  const Grid corners = request.grid->corners();
  Grid::Cursor cursor(corners);
  const auto check_point = [&](bool is_first) {
    if (cursor.outcomes() != nullptr && (is_first || !corners.outcomes)) {
      for (const Axis::Run& run : cursor.outcomes()->runs()) {
        parse_outcome(*request.entry, run.at(0), corners.inputs);
      }
    }
    try {
      checked_parameters(*request.entry, request.stat, cursor.parameters());
    } catch (const RelationError&) {
      return;  // skipped and counted when the grid is walked
    }
  };
  for (long point = 0; point < 100'000 && cursor.advance(); ++point) {
    if (cursor.location().empty()) {
      check_point(point == 0);
    } else {
      naming_errors(cursor.location(), [&] { check_point(point == 0); });
    }
  }
}

}  // namespace

std::optional<std::string> take_flag(Flags& flags, std::string_view name) {
  const auto found = flags.find(name);
  if (found == flags.end()) return std::nullopt;
  return std::move(flags.extract(found).mapped());
}

std::optional<Count> take_count(Flags& flags, std::string_view name, Count least, Count limit) {
  const auto text = take_flag(flags, name);
  if (!text) return std::nullopt;
  Count value = 0;
  naming_errors(name, [&] { value = parse_count(*text); });
  if (value < least) throw InputError(fmt::format("{} must be at least {}", name, least));
  if (value > limit) {
    throw LimitError(fmt::format("{} = {} is past the limit of {}", name, value, limit));
  }
  return value;
}

int take_threads(Flags& flags) {
  return static_cast<int>(take_count(flags, "threads", 1, 1024).value_or(0));
}

void add_implied_flags(std::string_view quantity, Flags& flags) {
  if (is_same_name(quantity, "2.1") && !flags.contains("points")) flags.emplace("m", "inf");
}

Request parse_request(std::string_view quantity, Flags flags) {
  Request request;
  request.entry = &find_entry(quantity);
  request.stat = stat_of(*request.entry, flags);
  flags.erase("stat");
  if (take_flag(flags, "as-printed")) request.route = Route::as_printed;
  request.threads = take_threads(flags);
  read_spelling(request, flags);
  request.notes = convert_units(flags);
  add_implied_flags(quantity, flags);
  request.grid = std::make_shared<Grid>(read_grid(request, flags));
  check_corners(request);
  return request;
}

Stat stat_of(const Entry& entry, const Flags& flags) {
  const auto stat = flags.find("stat");
  return stat == flags.end() ? entry.stats().front() : parse_stat(stat->second);
}

std::vector<const ParameterInfo*> parameters_of(const Entry& entry, std::span<const Stat> stats) {
  std::vector<const ParameterInfo*> parameters;
  parameters.reserve(entry.parameters.size());
  for (const ParameterUse& use : entry.parameters) parameters.push_back(&find_parameter(use.name));
  for (const ParameterInfo& parameter : all_parameters()) {
    const auto needs_it = [&](Stat stat) { return stat_parameter(stat) == parameter.name; };
    if (std::any_of(stats.begin(), stats.end(), needs_it)) parameters.push_back(&parameter);
  }
  return parameters;
}

std::vector<Column> key_columns(std::span<const ParameterInfo* const> parameters, bool has_x) {
  std::vector<Column> columns{{"quantity"}, {"stat"}};
  for (const ParameterInfo* parameter : parameters) {
    columns.push_back({std::string(parameter->name), Column::Kind::number});
  }
  if (has_x) columns.push_back({"x", Column::Kind::number});
  return columns;
}

std::string outcome_text(const Outcomes& xs, std::size_t index) {
  if (const auto* range = std::get_if<Range>(&xs)) {
    return std::to_string(range->first + static_cast<Count>(index));
  }
  return xs.index() == 0 ? "" : vector_text(std::get<Point>(xs));
}

std::vector<const ParameterInfo*> parameter_columns(const Request& request) {
  std::vector<const ParameterInfo*> columns = parameters_of(*request.entry, {&request.stat, 1});
  std::erase_if(columns, [&](const ParameterInfo* parameter) {
    const ParameterUse* use = request.entry->use_of(parameter->name);
    return use != nullptr && use->optional && use->default_text.empty() &&
           !request.grid->gives(parameter->name);
  });
  return columns;
}

}  // namespace kingman
