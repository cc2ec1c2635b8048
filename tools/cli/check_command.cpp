#include "console.hpp"
#include "kingman/catalog/catalog.hpp"
#include "kingman/error.hpp"
#include "kingman/number/text.hpp"
#include "kingman/oracle/check.hpp"
#include "kingman/oracle/figure.hpp"

namespace kingman::cli {
namespace {

using Speller = std::string (*)(const CheckReport&);

Speller choose_speller(Arguments& arguments, std::string_view file) {
  const std::string path = lower_case(file);
  const std::string format = arguments.take("format").value_or(path.ends_with(".json")  ? "json"
                                                               : path.ends_with(".xml") ? "junit"
                                                                                        : "table");
  if (format == "table") return report_text;
  if (format == "json") return report_json;
  if (format == "junit") return report_junit;
  throw InputError("the format of a report is table, json or junit, not '" + format + "'");
}

std::optional<std::string> take_plot(Arguments& arguments) {
  auto path = arguments.take("plot");
  if (!path || arguments.words.empty()) return path;
  const Entry& entry = find_entry(arguments.words.front());
  if (arguments.flags.contains("draws") || entry.use_of("m") == nullptr ||
      entry.use_of("t") == nullptr) {
    throw InputError(
        "--plot shows correct digits over m and t, so it needs values of a quantity with both");
  }
  check_plot_path(*path);
  return path;
}

CheckReport run_checker(Arguments& arguments) {
  const bool has_draws = arguments.take("draws").has_value();
  const std::vector<std::string>& command = arguments.trailing;
  if (arguments.words.size() != (command.empty() ? 2 : 1)) {
    throw InputError("check needs a quantity's name, and then a file or -- and a command");
  }
  const std::string& quantity = arguments.words.front();
  if (!command.empty()) {
    return has_draws
               ? check_command_draws(quantity, command, arguments.flags)
               : kingman::check_command(quantity, command, arguments.flags, console_observer());
  }
  LineReader file = LineReader::from_file(arguments.words.back());
  return has_draws ? check_draws(quantity, std::move(file), arguments.flags)
                   : check_results(quantity, std::move(file), arguments.flags, console_observer());
}

int run_check(Arguments arguments) {
  const Destination destination = open_destination(arguments);
  const Speller spell = choose_speller(arguments, destination.path);
  const auto plot = take_plot(arguments);
  const CheckReport result = run_checker(arguments);
  destination.output->write(spell(result));
  destination.output->commit();
  if (!destination.path.empty()) report(report_summary(result));
  if (plot && result.digits.empty()) report("no row was judged, so there is nothing to plot");
  if (plot && !result.digits.empty()) write_plot(digits_figure(result), *plot);
  return result.passed() ? 0 : 1;
}

}  // namespace

Command check_command() {
  std::vector<Option> options = grid_options();
  options.insert(
      options.end(),
      {{"stat", "STAT", "the statistic that the candidate computes, as for eval"},
       {"rtol", "R", "relative tolerance (default 1e-9)"},
       {"atol", "A", "absolute tolerance (default: the smallest normal double)"},
       {"ulps", "N", "a tolerance in units in the last place, instead of those two"},
       {"inputs", "decimal|binary64|either", "how the candidate read 0.34 (default either)"},
       {"timeout", "SECONDS", "for each run of the candidate (default 60)"},
       {"search", "", "run it again to find the smallest failing m and the largest failing t"},
       {"draws", "", "judge a simulator's variates, one a line"},
       {"alpha", "A", "with --draws, the chance of failing a correct simulator (default 1e-6)"},
       {"plot", "FILE", "draw the correct digits over m and t (svg, png or pdf)"},
       threads_option(),
       {"format", "FORMAT", "table, json or junit"},
       {"output", "FILE", "write the report to this file"}});
  return {"check",
          "Judge another implementation, from its results or by running it",
          "NAME FILE, or NAME -- COMMAND...",
          options,
          run_check,
          true};
}

}  // namespace kingman::cli
