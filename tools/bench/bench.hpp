#pragma once
// The benchmark's frame. Each area is one file, NAME_rows.cpp, that defines an Area. The program
// runs at the top of the source tree.

#include <functional>
#include <string>
#include <vector>

namespace kingman::bench {

/// Prints Markdown as it goes, and counts missed targets and disagreements.
class Report {
 public:
  void table(const std::vector<std::string>& headings);
  void row(const std::vector<std::string>& cells);
  void paragraph(const std::string& text);

  /// Cells that hold a figure and its target, and mark a miss.
  std::string ratio_at_least(double ratio, double target);
  std::string ratio_at_most(double ratio, double target);
  std::string seconds_at_most(double seconds, double target);
  std::string megabytes_at_most(double megabytes, double target);

  /// Counts a failure, and names it on standard error, unless the condition holds.
  void require(bool holds, const std::string& what);
  /// Requires that two lists of decimals agree, each within relative·|ours| + absolute.
  void require_close(const std::vector<std::string>& ours, const std::vector<std::string>& theirs,
                     const std::string& what, const char* relative, const char* absolute = "0");

  int misses() const { return misses_; }
  int failures() const { return failures_; }

 private:
  std::string judged(bool is_met, const std::string& figure, const std::string& target);

  int misses_ = 0;
  int failures_ = 0;
};

/// A named group of rows. Defining one at namespace scope adds it to the benchmark.
struct Area {
  Area(const char* area_name, void (*area_rows)(Report&)) noexcept;

  const char* name;
  void (*rows)(Report&);
  const Area* next;
  static inline const Area* first = nullptr;
};

/// "12.3 µs" and "45.6×", to three digits.
std::string seconds_text(double seconds);
std::string ratio_text(double ratio);

/// The seconds that one call takes: the best of several batches within about half a second.
double time_call(const std::function<void()>& call);

struct Usage {
  double seconds;
  double megabytes;    ///< peak resident memory
  std::string output;  ///< its first 16 MB
};

/// Runs a program once, with no shell. A first word "kingman" or "python" stands for the build's
/// command or for $PYTHON. Throws if it does not succeed within ten minutes.
Usage time_command(std::vector<std::string> command, const std::string& input = "");

/// What a peer prints: the seconds of one call, then its values, a line each.
struct Peer {
  double seconds;
  std::vector<std::string> values;
};

/// Runs tools/bench/peers/SCRIPT, which ends by calling timing.report().
Peer python_peer(const std::string& script, const std::vector<std::string>& arguments);
/// Reads tools/bench/peers/SCRIPT into PARI/GP, then runs `call`.
Peer gp_peer(const std::string& script, const std::string& call);

}  // namespace kingman::bench
