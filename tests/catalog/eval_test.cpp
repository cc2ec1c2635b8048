// Grids, spellings and statistics, on entries whose small cases are known in closed form.

#include <set>
#include <thread>

#include "kingman/catalog/catalog.hpp"
#include "kingman/catalog/parallel.hpp"
#include "kingman/error.hpp"
#include "support/catch.hpp"
#include "support/command.hpp"

namespace kingman::test {

TEST_CASE("lists and ranges make a product grid, with x fastest") {
  const Table table = eval("lineages", "--m 1,3 --theta 1 --t 0.1:0.3:0.1 --x 0:1");
  CHECK(column_text(table, "m") == "1 1 1 1 1 1 3 3 3 3 3 3");
  CHECK(column_text(table, "t") == "0.1 0.1 0.2 0.2 0.3 0.3 0.1 0.1 0.2 0.2 0.3 0.3");
  CHECK(column_text(table, "x") == "0 1 0 1 0 1 0 1 0 1 0 1");
  CHECK(column_text(eval("lineages", "--m 2 --theta 1/3 --t 1e-2:1:x10 --x 1"), "t") ==
        "0.01 0.1 1");
  CHECK(column_text(eval("lineage-time", "--m 1:3 --r 2 --theta 1 --stat mean"), "m") == "2 3");
  CHECK_THROWS_AS(eval("lineage-time", "--m 1:3 --r 5 --theta 1 --stat mean"), InputError);
  CHECK_THROWS_AS(eval("lineages", "--m 2 --theta 1 --t 0.1:0.5"), InputError);
}

TEST_CASE("a file of points gives the same rows however it was saved") {
  const Scratch scratch;
  for (const char* content :
       {"m,t,x\n2,0.5,2\n3,1,3\n", "My points\r\n\r\nX;T;M\r\n2;0,5;2\r\n;;\r\n3;1;3.0\r\n",
        "\xef\xbb\xbf\"\"\t\"m\"\t\"t\"\t\"x\"\n\"1\"\t2\t5e-1\t2\n\"2\"\t3\t1\t3"}) {
    const std::string path = scratch.write("points.csv", content);
    CHECK(values("lineages", "--theta 0 --stat logpmf --digits 2 --points " + path) ==
          "-5.0e-1 -3.0");
  }
}

TEST_CASE("each spelling of a value") {
  const std::string e = "--m 2 --theta 0 --t 1 --x 2";  // exp(-1) = 0.36787944117144232159…
  CHECK(values("lineages", e) == "3.6787944117144232e-1");
  CHECK(values("lineages", e + " --decimals 4") == "0.3679");
  CHECK(eval("lineages", e + " --round binary64").cell(0, "hex") == "0x1.78b56362cef38p-2");
  const Table enclosed = eval("lineages", e + " --digits 3 --enclosure");
  CHECK(enclosed.cell(0, "value_lo") == "3.67e-1");
  CHECK(enclosed.cell(0, "value_hi") == "3.68e-1");
  CHECK(values("lineages", e + " --exact") == "exp(-1)");
  CHECK(values("lineages", "--m 2 --theta 1 --t symbolic --x 1 --exact") ==
        "4/3*exp(-t/2) - 4/3*exp(-2*t)");
}

TEST_CASE("0.1 is a tenth unless it is read as a double") {
  const std::string log = "--m 2 --theta 0 --t 0.1 --x 2 --stat logpmf --digits 20";
  CHECK(values("lineages", log) == "-1.0000000000000000000e-1");
  CHECK(values("lineages", log + " --inputs binary64") == "-1.0000000000000000555e-1");
}

TEST_CASE("generations and mutation rates convert to t and theta") {
  const Table table =
      eval("lineages", "--m 2 --generations 500 --mu 1e-4 --ne 1000 --ploidy 2 --x 1");
  CHECK(table.cell(0, "t") == "0.25");
  CHECK(table.cell(0, "theta") == "0.4");
}

TEST_CASE("exact values, limits and ties of lineages") {
  CHECK(values("lineages", "--m 3 --theta 2 --t 0 --x -1:4 --digits 2") == "0 0 0 0 1.0 0");
  const Table late = eval("lineages", "--m 9 --theta 0 --t 1e6 --x 1 --digits 3 --enclosure");
  CHECK(late.cell(0, "value_lo") == "9.99e-1");
  CHECK(late.cell(0, "value_hi") == "1.00");
  // -3t lies midway between two doubles, of which the even one is wanted.
  CHECK(eval("lineages",
             "--m 3 --theta 0 --t 0x1.0000000000001p0 --x 3 --stat logpmf --round binary64")
            .cell(0, "hex") == "-0x1.8000000000002p+1");
  CHECK(values("lineages", "--m 1e9 --theta 1 --t 1e-8 --x 166666666 --digits 16") ==
        "5.364805275571806e-5");
}

TEST_CASE("the time to fall to r lineages") {
  CHECK_NOTHROW(values("lineage-time", "--m inf --r 0 --theta 1e9 --stat quantile --p 1e-300"));
  // One exponential of rate 1 has the median log 2.
  CHECK(values("lineage-time", "--m 2 --r 1 --theta 0 --stat quantile --p 0,0.5,1 --digits 25") ==
        "0 6.931471805599453094172321e-1 Infinity");
  // Its log density is exactly -x, here a tie.
  for (const std::string law : {"--m 2 --r 1 --theta 0", "--m 1 --r 0 --theta 2"}) {
    CHECK(values("lineage-time", law + " --stat logpdf --x 0.25,0.35 --digits 1") == "-2e-1 -4e-1");
  }
  // At θ = 0 the mean is 2(1/r - 1/m), here a tie; for m = ∞ the variance is 4π²/3 - 12.
  CHECK(values("lineage-time", "--m 4e11 --r 1 --theta 0 --stat mean --digits 12") ==
        "2.00000000000");
  CHECK(values("lineage-time", "--m inf --r 1 --theta 0 --stat variance") == "1.1594725347858115");
  // At θ = 1 the mean of T_0 is 2ζ(2) and the variance 4ζ(4).
  CHECK(values("lineage-time", "--m inf --r 0 --theta 1 --stat mean") == "3.2898681336964529");
  CHECK(values("lineage-time", "--m inf --r 0 --theta 1 --stat variance") == "4.3292929348445528");
  for (const std::string theta : {"0", "1", "1.000001", "9.48", "1e9"}) {
    const Evaluator moment(find_entry("2.4"), Stat::moment,
                           {.m = 1300, .r = 7, .theta = theta.c_str(), .order = 3});
    const Ball fast = moment.enclose({}, 100).front().ball(128);
    CHECK(fast.accuracy() >= 100);
    CHECK(fast.overlaps(moment.exact({}).front().enclose(1, 200).ball(200)));
  }
}

TEST_CASE("a pole of a misprinted formula is named as such") {
  CHECK_THROWS_WITH(values("2.10", "--m 6 --theta 3 --t 1 --as-printed"),
                    ContainsSubstring("(2.10) as printed"));
}

TEST_CASE("without x, an unbounded law prints its central range") {
  const Table table = eval("2.1", "--theta 2.5 --t 0.01 --stat cdf --digits 6");
  const std::string first(table.cell(0, "x"));
  const auto cdf_at = [](long x) {
    return std::stod(values("2.1", "--theta 2.5 --t 0.01 --stat cdf --x " + std::to_string(x)));
  };
  CHECK(cdf_at(std::stol(first) - 1) < 0.5e-6);
  CHECK(cdf_at(std::stol(first)) >= 0.5e-6);
  CHECK(cdf_at(std::stol(first) + static_cast<long>(table.row_count()) - 1) >= 1 - 0.5e-6);
}

TEST_CASE("(2.1) is the population's law however its number is spelled") {
  for (const char* name : {"2.1", "(2.1)"}) {
    CHECK(column_text(eval(name, "--theta 1 --t 1 --x 1"), "m") == "Infinity");
  }
}

TEST_CASE("a grid shares a law only among the points that have it") {
  // Two genes at θ = 0 are two lineages with the chance exp(-t), so E[D^k] = 1 + (2^k - 1) exp(-t).
  CHECK(values("lineages", "--m 2 --theta 0 --t 1,2 --stat moment --order 1:3 --digits 4") ==
        "1.368 2.104 3.575 1.135 1.406 1.947");
}

TEST_CASE("the threads started are few, however many are asked for") {
  const std::size_t most = 2 * std::thread::hardware_concurrency() + 2;
  std::set<std::thread::id> workers;
  std::size_t started = 0;
  run_in_order(1024, [&]() -> Job {
    if (started++ == 4 * most) return {};
    return [&]() -> Delivery {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      return [&, id = std::this_thread::get_id()] { workers.insert(id); };
    };
  });
  CHECK(workers.size() <= most);
}

}  // namespace kingman::test
