// The command as a shell sees it: formats, exit codes, messages and files.

#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/command.hpp"

namespace kingman::test {
namespace {

void check_refused(const Outcome& outcome, int code, const std::string& cause) {
  INFO(outcome.err);
  CHECK(outcome.code == code);
  CHECK(outcome.out.empty());
  CHECK(lines_of(outcome.err).size() == 1);
  CHECK_THAT(outcome.err, ContainsSubstring(cause));
}

const std::string kEndless = "kingman eval lineages --m 1:1e9 --theta 1 --t 1 --x 1";

}  // namespace

TEST_CASE("bad input gets one line, its exit code and no file") {
  const Scratch scratch;
  const auto refused = [&](const std::string& arguments, int code, const std::string& cause) {
    INFO(arguments);
    check_refused(scratch.shell("kingman eval " + arguments + " -o out.csv"), code, cause);
    CHECK(std::filesystem::is_empty(scratch.path()));
  };
  refused("lineages --m 5 --theta -1 --t 1", 2, "theta");
  refused("lineages --m 5 --theta 1/0 --t 1", 2, "divides by zero");
  refused("lineages --m 2.5 --theta 1 --t 1", 2, "not a whole number");
  refused("lineages --m inf --theta 1 --t 0", 2, "needs t > 0");
  refused("lineages --m 5 --theta 1", 2, "needs t");
  refused("lineage-time --m 5 --r 1 --theta 1", 2, "needs x");
  refused("lineages --m 5 --theta 1 --t 1 --x 0:1e9", 3, "over 1e9 values");
  refused("lineages --m 5 --theta 1 --t 1 --y 1", 2, "does not take y");
  refused("lineages --m 5 --theta 1 --t symbolic", 2, "exact");
  refused("lineages --m 5 --theta 1 --t 1 --stat pdf", 2, "no statistic pdf");
  refused("lineages --m 5 --theta 1 --t 1 --colour", 2, "--colour");
  refused("lineage --m 5", 2, "unknown quantity");
  refused("lineages --m 1000000000001 --theta 1 --t 1", 3, "limit");
  refused("lineages --m 5 --theta 1000000001 --t 1", 3, "limit");
  refused("lineages --m 5 --theta 1 --t 1,9e-13", 3, "limit");
  refused("lineages --m 5 --theta 1 --t 1000001", 3, "limit");
  refused("lineages --m 5 --theta 1 --t 1 --digits 10001", 3, "limit");
  refused("lineages --m 1e6 --theta 1 --t 1 --exact --x 1", 3, "limited");
}

TEST_CASE("a full disk is exit code 4 and keeps the old file") {
  const Scratch scratch;
  check_refused(scratch.shell(kEndless + " > /dev/full"), 4, "No space left");
  check_refused(scratch.shell(kEndless + " -o missing/out.csv"), 4, "No such file");
  const std::string path = scratch.write("out.csv", "old\n");
  check_refused(scratch.shell("ulimit -f 8; " + kEndless + " -o out.csv"), 4, "out.csv");
  CHECK(read_file(path) == "old\n");
  CHECK(scratch.shell("ls -A").out == "out.csv\n");
}

TEST_CASE("Ctrl-C and a closed pipe leave no file and no noise") {
  const Scratch scratch;
  const Outcome interrupted = scratch.shell(
      "set -m; " + kEndless +
      " -o out.csv & set +m; until find . -type f -size +0 | grep -q .; do sleep 0.01; done; "
      "kill -INT $!; wait $!; echo $?; ls -A");
  CHECK(interrupted.out == "130\n");
  CHECK(interrupted.err.empty());
  const Outcome piped = shell(kEndless + " | head -1");
  CHECK(piped.out == "quantity,stat,m,theta,t,x,value\n");
  CHECK(piped.err.empty());
}

TEST_CASE("the bytes do not depend on the number of threads") {
  const std::string command =
      "kingman eval lineages --m 7,146,9000,inf --theta 0,1,9.48 --t 1e-3:10:x10 --x "
      "0:40,1500:1600,5000 "
      "--enclosure --stat ";
  for (const std::string stat : {"pmf", "sf"}) {
    const Outcome one = shell(command + stat + " --threads 1");
    CHECK(lines_of(one.out).size() == 1 + 4 * 3 * 5 * 143);
    CHECK(shell(command + stat + " --threads 2").out == one.out);
    CHECK(shell(command + stat + " --threads 7").out == one.out);
  }
}

TEST_CASE("every format holds the same row") {
  const Scratch scratch;
  const std::string command = "kingman eval lineages --m 2 --theta 0 --t 1 --x 2 --digits 3 ";
  const auto last_line = [&](const std::string& rest) {
    return lines_of(scratch.shell(command + rest).out).back();
  };
  CHECK(last_line("") == "lineages,pmf,2,0,1,2,3.68e-1");
  CHECK(last_line("-o a.TSV; cat a.TSV") == "lineages\tpmf\t2\t0\t1\t2\t3.68e-1");
  CHECK(last_line("--format markdown") == "| lineages | pmf | 2 | 0 | 1 | 2 | 3.68e-1 |");
  CHECK(last_line("--format table") == "lineages  pmf   2      0  1  2  3.68e-1");
  CHECK_THAT(shell(command + "--format latex").out,
             ContainsSubstring("& $3.68 \\times 10^{-1}$ \\\\"));
  const auto json = nlohmann::json::parse(shell(command + "--format json").out);
  CHECK(json["schema"] == "kingman.eval/1");
  CHECK(json["rows"][0]["value"] == "3.68e-1");
}

TEST_CASE("SymPy reads exact forms, and they solve the Kolmogorov equations") {
  const Outcome outcome = shell(R"sh(
kingman eval lineages --m 4 --theta symbolic --t symbolic --exact | python3 -c '
import csv, sys, sympy
t, theta = sympy.symbols("t theta")
p = [sympy.sympify(row["value"]) for row in csv.DictReader(sys.stdin)] + [0]
rate = lambda i: i * (i - 1 + theta) / 2
at = {t: sympy.Rational(2, 7), theta: sympy.Rational(5, 3)}
print([(p[x].diff(t) + rate(x) * p[x] - rate(x + 1) * p[x + 1]).subs(at).expand() for x in range(5)])
print([sympy.cancel(p[x].subs(t, 0)) for x in range(5)])')sh");
  INFO(outcome.err);
  CHECK(outcome.out == "[0, 0, 0, 0, 0]\n[0, 0, 0, 0, 1]\n");
}

TEST_CASE("a file's extension names its format in any letter case") {
  const Scratch scratch;
  const Outcome outcome = scratch.shell(
      "set -e; kingman eval lineages --m 2 --theta 1 --t 1 -o rows.CSV\n"
      "kingman eval lineages --m 2 --theta 1 --t 1 -o rows.JSON\n"
      "kingman check lineages rows.CSV -o check.JSON; kingman check lineages rows.CSV -o "
      "check.Xml\n"
      "kingman verify 2.7 --max-m 2 -o verify.XML");
  REQUIRE(outcome.code == 0);
  for (const char* name : {"rows.JSON", "check.JSON"}) {
    CHECK(read_file(scratch.path() / name).starts_with('{'));
  }
  for (const char* name : {"check.Xml", "verify.XML"}) {
    CHECK(read_file(scratch.path() / name).starts_with("<?xml"));
  }
}

}  // namespace kingman::test
