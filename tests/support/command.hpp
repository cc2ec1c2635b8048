#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "kingman/catalog/request.hpp"

namespace kingman::test {

struct Outcome {
  int code;  ///< the exit code, or 128 plus the signal
  std::string out;
  std::string err;
};

/// Runs a bash script, in which `kingman` is the program under test, for at most ten minutes.
Outcome shell(const std::string& script, const std::string& input = "");

/// A folder that is deleted with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return path_; }
  /// Writes a file into the folder, and returns its path.
  std::string write(const std::string& name, const std::string& content) const;
  /// shell(), in this folder.
  Outcome shell(const std::string& script, const std::string& input = "") const;

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);
std::vector<std::string> lines_of(const std::string& text);

/// "--m 3 --exact" as flags. No value may contain a space.
Flags flags_of(const std::string& arguments);
/// The rows of `kingman eval NAME ARGUMENTS`, computed in this process.
Table eval(std::string_view name, const std::string& arguments);
/// A column, with spaces between the rows.
std::string column_text(const Table& table, std::string_view name);
/// That of eval()'s values.
std::string values(std::string_view name, const std::string& arguments);
/// The arguments that evaluate a quantity at these parameters, for a failure's message.
std::string eval_command(const Entry& entry, const Parameters& parameters);

}  // namespace kingman::test
