#pragma once
// A command is plain data, so that only main.cpp pays for compiling CLI11.

#include <string>
#include <vector>

#include "kingman/catalog/request.hpp"

namespace kingman::cli {

struct Option {
  std::string name;         ///< without the dashes; "output" is also -o
  std::string placeholder;  ///< "N", "FILE"; empty for a switch
  std::string help;
};

struct Arguments {
  std::vector<std::string> words;     ///< those that belong to no flag
  Flags flags;                        ///< those that were given
  std::vector<std::string> trailing;  ///< all after "--"

  /// Removes a flag and returns its text, so that the rest can go to parse_request().
  std::optional<std::string> take(std::string_view name);
  /// The only word; none or several are an InputError that names `what`.
  const std::string& single_word(std::string_view what) const;
};

struct Command {
  std::string name;
  std::string summary;
  std::string words;  ///< as help shows them, such as "NAME [FILE]"; empty if it takes none
  std::vector<Option> options;
  /// Returns 0, or 1 for a failed check. Errors are thrown, and main() gives their exit codes.
  int (*run)(Arguments arguments);
  bool takes_trailing = false;
};

/// The flags that name a grid: every parameter, x, points and the conversions of units.
std::vector<Option> grid_options();
/// The conversions of units alone.
std::vector<Option> unit_options();
inline Option inputs_option() {
  return {"inputs", "decimal|binary64", "whether 0.34 is 34/100 or the nearest double"};
}
inline Option plot_option() { return {"plot", "FILE", "also draw it, as .svg, .png or .pdf"}; }
inline Option threads_option() { return {"threads", "N", "threads to use (default: all cores)"}; }

// The commands; main.cpp lists them.
Command list_command();
Command show_command();
Command eval_command();
Command verify_command();
Command infer_command();
Command sample_command();
Command paper_command();
Command tables_command();
Command check_command();

}  // namespace kingman::cli
