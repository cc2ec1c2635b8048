// Runs the ```console blocks of the manual: "$ " starts a command, the rest is its output, and a
// line "..." stands for any lines. Each page has one scratch folder.

#include <span>

#include "support/catch.hpp"
#include "support/command.hpp"

namespace kingman::test {
namespace {

namespace fs = std::filesystem;

struct Example {
  std::string command;
  std::vector<std::string> output;
};

std::vector<Example> examples_of(const fs::path& page) {
  std::vector<Example> examples;
  bool is_inside = false;
  for (const std::string& line : lines_of(read_file(page))) {
    if (line.starts_with("```")) {
      is_inside = line == "```console";
    } else if (is_inside && line.starts_with("$ ")) {
      examples.push_back({line.substr(2)});
    } else if (is_inside && examples.at(examples.size() - 1).command.ends_with('\\')) {
      examples.back().command += "\n" + line;
    } else if (is_inside) {
      examples.back().output.push_back(line);
    }
  }
  return examples;
}

bool matches(std::span<const std::string> expected, std::span<const std::string> actual) {
  if (expected.empty()) return actual.empty();
  if (expected.front() != "...") {
    return !actual.empty() && actual.front() == expected.front() &&
           matches(expected.subspan(1), actual.subspan(1));
  }
  for (std::size_t skipped = 0; skipped <= actual.size(); ++skipped) {
    if (matches(expected.subspan(1), actual.subspan(skipped))) return true;
  }
  return false;
}

}  // namespace

TEST_CASE("the manual's commands print what it shows") {
  std::vector<fs::path> pages{"README.md"};
  for (const char* folder : {"docs", "proofs", "tables"}) {
    if (!fs::exists(folder)) continue;
    for (const fs::path& path : fs::directory_iterator(folder)) {
      if (path.extension() == ".md") pages.push_back(path);
    }
  }
  std::size_t count = 0;
  for (const fs::path& page : pages) {
    const Scratch scratch;
    for (const char* folder : {"docs", "tables", "tests"}) {
      fs::create_directory_symlink(fs::absolute(folder), scratch.path() / folder);
    }
    for (const Example& example : examples_of(page)) {
      const std::string actual = scratch.shell("exec 2>&1\n" + example.command).out;
      INFO(page << "\n$ " << example.command << "\n" << actual.substr(0, 3000));
      CHECK(matches(example.output, lines_of(actual)));
      ++count;
    }
  }
  CHECK(count > 0);
}

}  // namespace kingman::test
