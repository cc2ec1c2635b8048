#include "command.hpp"

#include <fmt/format.h>

#include "kingman/error.hpp"

namespace kingman::cli {

std::optional<std::string> Arguments::take(std::string_view name) { return take_flag(flags, name); }

const std::string& Arguments::single_word(std::string_view what) const {
  if (words.empty()) throw InputError(fmt::format("{} is needed", what));
  if (words.size() > 1) {
    throw InputError(fmt::format("unexpected '{}' after {} '{}'", words[1], what, words[0]));
  }
  return words.front();
}

std::vector<Option> unit_options() {
  return {{"generations", "GRID", "in place of t, with --ne and --ploidy"},
          {"mu", "GRID", "mutations per locus and generation, in place of theta"},
          {"ne", "N", "the effective population size"},
          {"ploidy", "1|2", "genes per individual"}};
}

std::vector<Option> grid_options() {
  std::vector<Option> options;
  for (const ParameterInfo& parameter : all_parameters()) {
    options.push_back({std::string(parameter.name), parameter.is_vector() ? "VECTOR" : "GRID",
                       std::string(parameter.meaning)});
  }
  options.insert(
      options.end(),
      {{"x", "GRID", "the outcome. A GRID is 5, 10,20,50, 0:20, 0.1:1:0.1 or 1e-4:1:x10"},
       {"points", "FILE", "paired parameters, a column each"},
       {"theta-vector", "VECTOR", "theta times each weight, in place of both"}});
  std::ranges::move(unit_options(), std::back_inserter(options));
  return options;
}

}  // namespace kingman::cli
