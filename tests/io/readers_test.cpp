#include "kingman/error.hpp"
#include "kingman/io/json.hpp"
#include "kingman/io/subprocess.hpp"
#include "kingman/io/table_reader.hpp"
#include "support/catch.hpp"
#include "support/command.hpp"
#include "support/random.hpp"

using namespace kingman;
using namespace kingman::test;

TEST_CASE("lines come back whatever their ends, also across a block's edge") {
  Random random(1);
  const Scratch scratch;
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    Cells written{std::string(65'532, 'a')};  // with the mark, its end starts a block's last byte
    for (int line = 0; line < 200; ++line) written.emplace_back(random.between(0, 2000), 'b');
    std::string text = "\xEF\xBB\xBF";
    for (const std::string& line : written) text.append(line).append(end);
    LineReader reader = LineReader::from_file(scratch.write("lines", text));
    CHECK(*reader.peek(7) == written[7]);
    Cells read;
    while (reader.next()) read.push_back(reader.line());
    CHECK(read == written);
  }
  CHECK_THROWS_WITH(LineReader::from_text({"m\0,\0", 4}, "f").next(), ContainsSubstring("UTF-16"));
  CHECK_THROWS_WITH(LineReader::from_file(scratch.path()).next(), ContainsSubstring("directory"));
}

TEST_CASE("numbers are respelled without losing a digit") {
  const std::map<std::string, std::string> normal{
      {"0,5", "0.5"}, {"1.0D-3", "1.0e-3"}, {"0.1-100", "0.1e-100"},
      {"−2", "-2"},   {"1.5f0", "1.5e0"},   {" NA ", ""},
      {"#N/A", ""},   {"NaN", "NaN"},       {"1-100", "1-100"},
      {"1/3", "1/3"}};
  for (const auto& [cell, number] : normal) CHECK(normal_number(cell) == number);
}

TEST_CASE("a table is found under its title, and quoted cells keep their text") {
  TableReader table(LineReader::from_text(
      "Counts, by allele\n\nAllele;Count\n\"a;\"\"b\"\"\nc\";2\n# note\nAllele;Count\nd\n\"e;1\n",
      "f"));
  REQUIRE(table.find_header([](const Cells& cells) { return cells.back() == "count"; }));
  REQUIRE(table.next());
  CHECK(table.cells() == Cells{"a;\"b\"\nc", "2"});
  REQUIRE(table.next());
  CHECK(table.cells() == Cells{"d", ""});
  CHECK_THROWS_WITH(table.next(), "f, line 9: a quote is never closed");
}

TEST_CASE("JSON numbers keep their digits") {
  LineReader lines = LineReader::from_text(
      R"({"rows": [{"a": 0.10000000000000000000001, "b": [1, 2], "c": "NaN \" NaN", "d": -Infinity, "e": 1e-999}]})",
      "f");
  std::vector<JsonMembers> objects;
  read_json_objects(lines, [&](const JsonMembers& members) { objects.push_back(members); });
  REQUIRE(objects.size() == 2);
  CHECK(objects[0] == JsonMembers{{"a", "0.10000000000000000000001"},
                                  {"b", "1,2"},
                                  {"c", "NaN \" NaN"},
                                  {"d", "-Infinity"},
                                  {"e", "1e-999"}});
}

TEST_CASE("a program is fed and read at once, and may ignore its input") {
  const std::string input(3'000'000, 'x');
  std::string output;
  CHECK(run_process({"cat"}, input, output, 60).succeeded());
  CHECK(output.size() == input.size());
  CHECK(run_process({"true"}, input, output, 60).succeeded());
}

TEST_CASE("a program that runs out of time is ended with its children") {
  std::string child;
  CHECK(run_process({"sh", "-c", "sleep 100 & echo $!; wait"}, "", child, 1).timed_out);
  REQUIRE_FALSE(child.empty());
  child.pop_back();
  CHECK(shell("for i in $(seq 100); do grep -qs '(sleep) [^Z]' /proc/" + child +
              "/stat || exit 0; sleep 0.1; done; exit 1")
            .code == 0);
}
