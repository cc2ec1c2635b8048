#include <unistd.h>

#include "console.hpp"
#include "kingman/infer/infer.hpp"

namespace kingman::cli {
namespace {

constexpr long kReportDigits = 4;

int run_infer(Arguments arguments) {
  const Destination destination = open_destination(arguments);
  const Format format = choose_format(arguments, destination);
  const bool is_report = format == Format::table;
  const auto plot = arguments.take("plot");
  if (plot) check_plot_path(*plot);

  Flags& flags = arguments.flags;
  if (is_report && !flags.contains("decimals") && !flags.contains("round")) {
    flags.emplace("digits", std::to_string(kReportDigits));
  }
  // The flags are judged before the file is read, which may be standard input.
  Flags source;
  for (const char* name : {"data", "counts"}) source.insert(flags.extract(name));
  InferRequest request = parse_infer_request(flags);
  if (is_report && !plot) request.pmf_digits.reset();
  std::optional<std::string> path;
  if (!arguments.words.empty()) path = arguments.single_word("the file");
  if (!path && !source.contains("counts") && isatty(STDIN_FILENO) == 0) path.emplace("-");
  AlleleData data = take_alleles(path, source);
  std::ranges::for_each(request.notes, report);
  std::ranges::for_each(data.notes, report);

  const auto results = analyse(std::move(data.samples), request, console_observer());
  if (plot) write_plot(figure_of(results), *plot);
  if (is_report) {
    destination.output->write(report_text(results, request));
  } else {
    std::ranges::for_each(remarks_of(results), report);
    write_rows(results, *make_writer(format, *destination.output, "kingman.infer/1"));
  }
  destination.output->commit();
  return 0;
}

}  // namespace

Command infer_command() {
  std::vector<Option> options{
      {"t", "GRID", "how far to look back, in units of ploidy*N generations"},
      {"theta", "GRID",
       "the mutation parameter (default: each sample's maximum-likelihood estimate)"},
      {"extra", "GRID", "also say what so many more genes would discover"},
      {"l", "GRID", "the size of the families, and an allele's number of lineages (default 1)"},
      {"level", "P", "of the intervals (default 0.95)"},
      {"counts", "VECTOR", "the alleles' counts, in place of a file"},
      {"data", "FORM", "counts, labels, spectrum, arlequin, pypop or fasta"},
      {"simulate", "N", "also run the paper's simulator N times; needs --seed"},
      {"seed", "S", "for the simulator"},
      {"digits", "N", "significant digits (default 17, and 4 in the report)"},
      {"decimals", "N", "places after the point"},
      {"round", "binary64", "the nearest double"},
      inputs_option(),
      threads_option(),
      plot_option()};
  std::ranges::move(unit_options(), std::back_inserter(options));
  for (Option& option : output_options()) options.push_back(std::move(option));
  return {"infer", "Infer a sample's ancestry from its allele counts",
          "FILE, or - for standard input", options, run_infer};
}

}  // namespace kingman::cli
