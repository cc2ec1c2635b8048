#include "console.hpp"
#include "kingman/catalog/grid.hpp"
#include "kingman/error.hpp"
#include "kingman/io/plot_rows.hpp"
#include "kingman/io/wide.hpp"

namespace kingman::cli {
namespace {

void check_wide(const Request& request, const std::string& name) {
  if (request.enclosure || request.rounding.unit == Rounding::Unit::binary64) {
    throw InputError("--wide needs a single value column, so neither --enclosure nor --round");
  }
  if (name == "x" && takes_outcome(request.stat)) return;
  for (const ParameterInfo* parameter : parameter_columns(request)) {
    if (parameter->name == name) return;
  }
  throw InputError("--wide " + name + ": the table has no such parameter");
}

void check_plot(const Request& request, const std::string& path) {
  if (request.exact) throw InputError("--plot needs numbers, not --exact");
  const Grid& grid = *request.grid;
  require_within_limit(grid.size() * (grid.outcomes ? grid.outcomes->size() : 1) <= 1e6,
                       "a plot is limited to 1000000 points");
  check_plot_path(path);
}

int run_eval(Arguments arguments) {
  const Destination destination = open_destination(arguments);
  const Format format = choose_format(arguments, destination);
  const auto wide = arguments.take("wide");
  const auto plot = arguments.take("plot");
  Request request = parse_request(arguments.single_word("a quantity's name"), arguments.flags);
  if (format == Format::latex) request.notation = Notation::latex;

  const auto writer = make_writer(format, *destination.output, "kingman.eval/1");
  if (wide || plot) {
    if (wide) check_wide(request, *wide);
    if (plot) check_plot(request, *plot);
    Table table;
    evaluate(request, table, console_observer());
    if (plot) {
      const bool is_discrete = request.entry->kind == Entry::Kind::discrete;
      write_plot(figure_of_rows(table, is_discrete, !request.grid->gives("x")), *plot);
    }
    if (wide) table = spread(table, *wide);
    table.copy_to(*writer);
  } else {
    evaluate(request, *writer, console_observer());
  }
  destination.output->commit();
  return 0;
}

}  // namespace

Command eval_command() {
  std::vector<Option> options = grid_options();
  options.insert(
      options.end(),
      {{"stat", "STAT",
        "pmf, pdf, logpmf, logpdf, mass, cdf, sf, mean, variance, moment, factorial-moment, "
        "quantile, interval or narrowest"},
       {"digits", "N", "significant digits (default 17)"},
       {"decimals", "N", "places after the point"},
       {"round", "binary64", "the nearest double, with its hex form"},
       inputs_option(),
       {"enclosure", "", "add the roundings down and up"},
       {"exact", "", "the closed form; theta and t may be 'symbolic'"},
       {"as-printed", "", "an erratum as the preprint has it"},
       {"wide", "PARAMETER", "spread a parameter over columns"},
       plot_option(),
       threads_option()});
  for (Option& option : output_options()) options.push_back(std::move(option));
  return {"eval", "Evaluate a quantity at a point or over a grid", "NAME, or an equation's number",
          options, run_eval};
}

}  // namespace kingman::cli
