#include "console.hpp"
#include "kingman/error.hpp"
#include "kingman/number/text.hpp"
#include "kingman/verify/verify.hpp"

namespace kingman::cli {
namespace {

/// Takes --format junit, or sees it in the extension of the file.
bool take_junit(Arguments& arguments, const Destination& destination) {
  const auto format = arguments.flags.find("format");
  if (format == arguments.flags.end()) return lower_case(destination.path).ends_with(".xml");
  return format->second == "junit" && arguments.take("format");
}

Format choose_row_format(Arguments& arguments, const Destination& destination) {
  try {
    return choose_format(arguments, destination);
  } catch (const InputError& error) {
    throw InputError(std::string(error.what()) + ", or junit");
  }
}

int run_verify(Arguments arguments) {
  const Destination destination = open_destination(arguments);
  Output& output = *destination.output;
  const bool is_junit = take_junit(arguments, destination);
  const Format format = choose_row_format(arguments, destination);
  const verify::VerifyRequest request{arguments.words,
                                      take_count(arguments.flags, "max-m", 0, verify::kLargestMaxM),
                                      take_threads(arguments.flags)};

  if (arguments.take("list")) {
    if (is_junit) throw InputError("--list runs nothing, so it has no JUnit report");
    verify::write_identities(request.ids, *make_writer(format, output, "kingman.identities/1"));
    output.commit();
    return 0;
  }

  const std::vector<verify::Result> results = verify::run(request, console_observer());
  if (is_junit) {
    output.write(verify::junit_report(results));
  } else if (format == Format::table) {
    verify::write_brief_results(results, *make_writer(format, output));
  } else {
    verify::write_results(results, *make_writer(format, output, "kingman.verify/1"));
  }
  output.commit();
  report(verify::summary(results));
  const auto failed = [](const verify::Result& r) { return r.status == verify::Status::failed; };
  return std::any_of(results.begin(), results.end(), failed) ? 1 : 0;
}

}  // namespace

Command verify_command() {
  std::vector<Option> options = output_options();
  options.front().help = "table, json, junit, csv, tsv, markdown or latex";
  options.insert(options.end(),
                 {{"list", "", "list the identities, and run none"},
                  {"max-m", "N", "the largest sample in the grids (default 30, at most 100)"},
                  threads_option()});
  return {"verify", "Prove the identities and confirm the errata",
          "[ID…]: identities or equation numbers (default: all)", options, run_verify};
}

}  // namespace kingman::cli
