#include "support/command.hpp"

#include "kingman/infer/infer.hpp"
#include "support/catch.hpp"

using namespace kingman;

namespace {

const std::string kSamples = "tests/infer/samples/";

Table analysis(const std::string& file, const std::string& arguments) {
  Table table;
  infer(file.empty() ? std::nullopt : std::optional(kSamples + file), test::flags_of(arguments),
        table);
  return table;
}

/// The first `most` values of a quantity's statistic, with spaces between them.
std::string values(const Table& table, std::string_view quantity, std::string_view stat,
                   int most = 1000) {
  std::string text;
  for (std::size_t row = 0; row < table.row_count() && most > 0; ++row) {
    if (table.cell(row, "quantity") != quantity || table.cell(row, "stat") != stat) continue;
    text += (text.empty() ? "" : " ") + plain_decimal(table.cell(row, "value"));
    --most;
  }
  return text;
}

std::string estimate(const std::string& counts, const std::string& stat) {
  return values(analysis("", "--t 1 --digits 15 --counts " + counts), "theta", stat);
}

std::string ones(int number) {
  std::string list;
  for (int i = 0; i < number; ++i) list += ",1";
  return list;
}

}  // namespace

TEST_CASE("each file of the fly data gives the known posteriors") {
  for (const std::string file :
       {"xdh.csv", "xdh.pop", "xdh-labels.txt", "xdh-spectrum.tsv", "xdh-bare.txt"}) {
    CAPTURE(file);
    const std::string flags = std::string("--theta 9.48 --t 0.34 --extra 50") +
                              (file == "xdh-bare.txt" ? " --data counts" : "");
    const Table means = analysis(file, flags + " --digits 12");
    CHECK(values(means, "m", "value") == "146");
    CHECK(values(means, "k", "value") == "27");
    CHECK(values(means, "theta", "value") == "9.48163047593");
    CHECK(values(means, "lineages", "mean") == "2.30738043694");
    CHECK(values(means, "ancestral-alleles-l", "mean") == "1.57307393778");
    CHECK(values(means, "ancestral-alleles", "mean") == "1.89628837022");
    CHECK(values(means, "families", "mean") == "0.186720269084");
    CHECK(values(means, "lineages", "lower") + values(means, "lineages", "upper") == "04");
    CHECK(values(means, "ancestral-alleles-l", "lower") +
              values(means, "ancestral-alleles-l", "upper") ==
          "03");
    const Table laws = analysis(file, flags + " --decimals 9");
    CHECK(values(laws, "lineages", "pmf", 3) == "0.050726753 0.208572618 0.325813036");
    CHECK(values(laws, "ancestral-alleles-l", "pmf", 3) == "0.160305189 0.341979235 0.310765166");
    CHECK(values(laws, "ancestral-alleles", "pmf", 3) == "0.050726753 0.315149255 0.385265258");
    CHECK(values(laws, "families", "pmf", 3) == "0.826555060 0.160699996 0.012228167");
    CHECK(values(laws, "new-lineages", "pmf", 3) == "0.956768150 0.042421486 0.000801753");
  }
}

// The expected values are from mpmath: findroot at 60 digits, and (2.3) summed directly.
TEST_CASE("theta and its interval are certified, and the posteriors are at the unrounded theta") {
  const Table flies = analysis("xdh.csv", "--t 0.34 --digits 30");
  CHECK(values(flies, "theta", "value") == "9.48163047593108713569801845565");
  CHECK(values(flies, "theta", "lower") == "5.81943702298562789495152879658");
  CHECK(values(flies, "theta", "upper") == "14.8662976411627509545597646599");
  CHECK(values(flies, "lineages", "mean") == "2.30695666923026314438479002767");
  CHECK(values(analysis("mtdna.arp", "--t 1 --digits 13"), "theta", "value", 1) ==
        "3.923041861855");
  CHECK(estimate("2" + ones(18), "value") == "177.112064502899");
  CHECK(estimate("2" + ones(18), "upper") == "3209.47012823004");
  CHECK(estimate("20", "value") + " " + estimate("20", "lower") == "0 0");
  CHECK(estimate("20", "upper") == "0.605809604942401");
  CHECK(estimate("1" + ones(19), "value") + estimate("1" + ones(19), "upper") ==
        "InfinityInfinity");
  CHECK(estimate("1" + ones(19), "lower") == "92.6284805697573");
}

TEST_CASE("an estimate of 0, infinity or none is explained, and the rest goes on") {
  for (const auto& [counts, remark, row] :
       {std::tuple{"5", "estimate of theta is 0", ",allele-older-than-t,value,0,1,,,1,,1.0"},
        {"1,1,1", "is infinite", ",lineages,mean,Infinity,1,,,,,0\n"},
        {"1", "needs --theta", ",k,value,,,,,,,1\n"}}) {
    const auto outcome = test::shell(std::string("kingman infer --t 1 --counts ") + counts);
    CHECK(outcome.code == 0);
    CHECK_THAT(outcome.err, ContainsSubstring(remark));
    CHECK_THAT(outcome.out, ContainsSubstring(row));
  }
}

TEST_CASE("grids give each point's own analysis, at any number of threads") {
  const std::string command = "kingman infer " + kSamples + "mtdna.arp --digits 8 ";
  const std::string grid = command + "--t 0,0.1,30 --extra 0:10:10 --l 1,2 --simulate 50 --seed 3";
  const auto all = test::shell(grid + " --threads 1");
  REQUIRE(all.code == 0);
  CHECK(test::shell(grid + " --threads 3").out == all.out);
  const auto one = test::shell(command + "--t 0.1 --extra 10 --l 2 --simulate 50 --seed 3");
  REQUIRE(test::lines_of(one.out).size() > 100);
  for (const std::string& line : test::lines_of(one.out)) {
    REQUIRE(all.out.find(line + "\n") != std::string::npos);
  }
}

TEST_CASE("bad requests get one line and their exit code") {
  for (const auto& [arguments, code, cause] :
       std::vector<std::tuple<std::string, int, std::string>>{
           {"infer --counts 3,1", 2, "needs t"},
           {"infer --counts 3,1 --t -1", 2, "t must not be negative"},
           {"infer --counts 3,1 --t 1 --theta 0", 2, "has one allele"},
           {"infer --counts 3,0.5 --t 1", 2, "proportions"},
           {"infer --counts 3,1 --t 1 --l 0", 2, "at least 1"},
           {"infer --counts 3,1 --t 1 --level 1", 2, "level"},
           {"infer --counts 3,1 --t 1 --simulate 5", 2, "seed"},
           {"infer --counts 3,1 --t 1 --plot p.gif", 2, ".svg"},
           {"infer --counts 3,1 --t 1 --plot /absent/p.svg", 4, "/absent/p.svg"},
           {"infer absent.csv --t 1", 2, "cannot read absent.csv"},
           {"infer --counts 3,1 --t 0:1:1e-6", 3, "limit"},
           {"infer --counts 5e8,5e8 --t 1e-9", 3, "limit"},
           {"sample lineages --m 5 --theta 1 --t 1,2 --size 1 --seed 1", 2, "one value"},
           {"sample lineages --m 5 --theta 1 --t 1 --seed 1", 2, "size"},
           {"sample lineages --m 5 --theta 1 --t 1 --size 1 --seed -1", 2, "seed"},
           {"sample lineage-time --m 5 --r 1 --theta 1 --size 1 --seed 1", 2, "discrete"},
           {"eval lineages --m 5 --theta 1 --t 1 --exact --plot p.svg", 2, "--exact"}}) {
    CAPTURE(arguments);
    const auto outcome = test::shell("kingman " + arguments);
    CHECK(outcome.code == code);
    CHECK(outcome.out.empty());
    CHECK(test::lines_of(outcome.err).size() == 1);
    CHECK_THAT(outcome.err, ContainsSubstring(cause));
  }
}

TEST_CASE("labels stay text in every output") {
  const test::Scratch scratch;
  scratch.write("odd.csv",
                "sample,allele,count\n"
                "'`touch ran`' @x <b>_1,=1+1,3\n"
                "'`touch ran`' @x <b>_1,0101,1\n"
                "\"\"\"; system(\"\"touch ran\"\") \\\",a\x1b[0m,2\n"
                "\"\"\"; system(\"\"touch ran\"\") \\\",b,1\n");
  const auto run = [&](const std::string& flags) {
    const auto outcome = scratch.shell("kingman infer odd.csv --t 1 " + flags);
    REQUIRE(outcome.code == 0);
    return outcome.out;
  };
  CHECK_THAT(run("--plot p.svg"), ContainsSubstring(",'=1+1,") && ContainsSubstring(",0101,"));
  CHECK_THAT(run("--format json"), ContainsSubstring("\"allele\": \"0101\""));
  CHECK(run("--format table").find('\x1b') == std::string::npos);
  CHECK_THAT(test::read_file(scratch.path() / "p.svg"),
             ContainsSubstring("'`touch ran`' @x &lt;b>_1") &&
                 ContainsSubstring("\"; system(\"touch ran\") \\"));
  CHECK_FALSE(std::filesystem::exists(scratch.path() / "ran"));
}

TEST_CASE("plots come in each format, and only they need gnuplot") {
  const test::Scratch scratch;
  for (const auto& [arguments, file, start] : std::vector<std::array<std::string, 3>>{
           {"eval lineages --m 20 --theta 1 --t 0.1,1", "a.svg", "<?xml"},
           {"eval lineages --m 20 --theta 1 --t 1 --stat mean", "b.svg", "<?xml"},
           {"eval lineages --m 9,inf --theta 1/3 --t 1e-3:1:x10 --stat interval --level 0.9",
            "c.PNG", "\x89PNG"},
           {"infer --counts 1 --t 1", "d.svg", "<?xml"},
           {"infer --counts 5,2,1 --t 0:1:0.2 --extra 5", "e.svg", "<?xml"},
           {"paper", "f.pdf", "%PDF"}}) {
    CAPTURE(arguments);
    const std::string command = "kingman " + arguments;
    const auto outcome = scratch.shell(std::string(command).append(" --plot ").append(file));
    CHECK(outcome.code == 0);
    CHECK(outcome.out == scratch.shell(command).out);
    CHECK(test::read_file(scratch.path() / file).starts_with(start));
  }
  const std::string bare = "PATH=/absent \"$KINGMAN\" infer --counts 3,1 --t 1";
  CHECK(scratch.shell(bare).code == 0);
  const auto refused = scratch.shell(bare + " --plot none.svg");
  CHECK(refused.code == 2);
  CHECK_THAT(refused.err, ContainsSubstring("need gnuplot"));
  CHECK_FALSE(std::filesystem::exists(scratch.path() / "none.svg"));
}

TEST_CASE("paper gives the values behind both figures, from any folder") {
  const auto outcome = test::Scratch().shell("kingman paper --digits 8");
  for (const char* row :
       {"mean,2.31,2.3073804,", "mean,1.58,1.5730739,", "lineages\",,9.5514193e-1",
        "lineages\",,4.4024", "families\",,3.3053664e-1", "families\",,4.9231731e-1",
        "families\",,1.7714605e-1", "known,2,1.8672027e-1,"}) {
    CHECK_THAT(outcome.out, ContainsSubstring(row));
  }
}

// The expected variates are from Python: the Mersenne Twister written out, and (2.3) in mpmath.
TEST_CASE("a seed gives the same variates everywhere") {
  const std::string command = "kingman sample lineages --m 146 --theta 9.48 --t 0.34 --seed 1 ";
  CHECK(test::shell(command + "--size 20 | tr '\\n' ' '").out ==
        "1 1 2 0 2 4 2 1 2 3 1 2 3 1 2 1 2 3 2 2 ");
  CHECK(test::shell(command + "--size 1 --format csv").out == "x\n1\n");
}
