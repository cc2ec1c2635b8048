#include "support/command.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "kingman/io/subprocess.hpp"

namespace kingman::test {

Outcome shell(const std::string& script, const std::string& input) {
  const std::string prelude = R"(PATH="$(dirname "${KINGMAN:-$PWD/build/bin/kingman}"):$PATH"; )";
  std::string out;
  const ProcessResult result = run_process({"bash", "-c", prelude + script}, input, out, 600);
  return {result.signal != 0 ? 128 + result.signal : result.exit_code, out, result.error_tail};
}

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "kingman-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& content) const {
  std::ofstream(path_ / name, std::ios::binary) << content;
  return path_ / name;
}

Outcome Scratch::shell(const std::string& script, const std::string& input) const {
  return test::shell("cd '" + path_.string() + "' || exit\n" + script, input);
}

std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

Flags flags_of(const std::string& arguments) {
  Flags flags;
  std::istringstream stream(arguments);
  for (std::string word, name; stream >> word;) {
    const bool is_name = word.starts_with("--");
    if (is_name) name = word.substr(2);
    flags[name] = is_name ? "" : word;
  }
  return flags;
}

Table eval(std::string_view name, const std::string& arguments) {
  Table table;
  evaluate(parse_request(name, flags_of(arguments)), table);
  return table;
}

std::string column_text(const Table& table, std::string_view name) {
  std::string text;
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    text.append(row == 0 ? "" : " ").append(table.cell(row, name));
  }
  return text;
}

std::string values(std::string_view name, const std::string& arguments) {
  return column_text(eval(name, arguments), "value");
}

std::string eval_command(const Entry& entry, const Parameters& parameters) {
  std::string text = "eval " + std::string(entry.name);
  for (const ParameterInfo& info : all_parameters()) {
    if (!info.is_set(parameters)) continue;
    text.append(" --").append(info.name).append(" '").append(info.text(parameters)).append("'");
  }
  return text;
}

}  // namespace kingman::test
