#include "console.hpp"
#include "kingman/error.hpp"
#include "kingman/tables/folder.hpp"

namespace kingman::cli {
namespace {

namespace fs = std::filesystem;

/// ./tables or, for a check where there is none, the tables that were installed with the program.
fs::path default_folder(bool is_check) {
  std::error_code error;
  if (!is_check || fs::exists("tables", error)) return "tables";
  fs::path installed = fs::read_symlink("/proc/self/exe", error).parent_path().parent_path() /
                       "share/kingman/tables";
  if (!fs::exists(installed, error)) return "tables";
  report("checking the installed tables, in " + installed.string());
  return installed;
}

int run_tables(Arguments arguments) {
  const std::vector<std::string>& words = arguments.words;
  if (words.empty() || (words[0] != "build" && words[0] != "check")) {
    throw InputError("tables needs 'build' or 'check'");
  }
  const bool is_check = words[0] == "check";
  const Destination destination = open_destination(arguments);
  const auto writer = make_writer(choose_format(arguments, destination), *destination.output,
                                  "kingman.table-results/1");
  const auto folder = arguments.take("dir");
  const TablesRequest request{folder ? fs::path(*folder) : default_folder(is_check),
                              {words.begin() + 1, words.end()},
                              take_threads(arguments.flags)};
  const auto results = (is_check ? check_tables : build_tables)(request, console_observer());

  Rows rows;
  bool passed = true;
  for (const auto& [name, count, problem] : results) {
    rows.add({name, std::to_string(count),
              !problem.empty() ? "failed"
              : is_check       ? "ok"
                               : "written"});
    if (problem.empty()) continue;
    report(std::string(name).append(": ").append(problem));
    passed = false;
  }
  writer->begin({{"table"}, {"rows", Column::Kind::number}, {"status"}});
  writer->write(rows);
  writer->end();
  destination.output->commit();
  return passed ? 0 : 1;
}

}  // namespace

Command tables_command() {
  std::vector<Option> options{
      {"dir", "FOLDER", "where the specifications and tables are (default tables)"},
      threads_option()};
  for (Option& option : output_options()) options.push_back(std::move(option));
  return {"tables", "Write reference tables, or derive them again and compare",
          "build|check [TABLE...]", options, run_tables};
}

}  // namespace kingman::cli
