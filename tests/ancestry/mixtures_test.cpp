// The laws of ancestry/laws.hpp. tests/catalog has their known values and the smallest cases.

#include <fmt/format.h>

#include "kingman/ancestry/exact.hpp"
#include "kingman/ancestry/family_circle.hpp"
#include "kingman/ancestry/family_terms.hpp"
#include "kingman/ancestry/rediscovery.hpp"
#include "kingman/catalog/catalog.hpp"
#include "kingman/law/discrete_statistics.hpp"
#include "support/catch.hpp"
#include "support/command.hpp"
#include "support/random.hpp"

namespace kingman::test {
namespace {

constexpr Precision kBits = 80;

Rational random_theta(Random& random) {
  const Count kind = random.between(0, 7);
  if (kind < 3) return kind / 2;
  return kind == 3 ? random.decimal(-30, 9) : random.decimal(-1, 2);
}

/// Both contain the true value, and the first is tight.
void check_against(const Enclosure& fast, const Enclosure& slow) {
  const Ball ball = fast.ball(2 * kBits);
  INFO(ball.str() << " against " << slow.ball(2 * kBits).str());
  CHECK(ball.overlaps(slow.ball(4 * kBits)));
  CHECK((ball.is_zero() || ball.accuracy() >= kBits - 6));
  CHECK(ball.is_zero() == slow.ball(kBits).is_zero());
}

Ball sum_of(const DiscreteLaw& law, Range xs, Count power) {
  Ball sum = Ball::zero(2 * kBits);
  for (const Enclosure& chance : probabilities(law, xs, kBits)) {
    sum += chance.ball(2 * kBits) * Ball(pow(Integer(xs.first++), power));
  }
  return sum;
}

/// The mass and the mean, summed over a range that omits less than 10^-30.
void check_sums(const DiscreteLaw& law) {
  const Range xs = central_range(law, 30);
  check_against(sum_of(law, xs, 0).widen(ldexp(1, -99)), Rational(1));
  check_against(moment(law, 1, kBits), sum_of(law, xs, 1).widen(ldexp(1, -70)));
}

/// Parameters that the entry accepts.
Parameters random_case(const Entry& entry, Random& random, Count size, const Rational& t) {
  for (;;) {
    Parameters p{.m = random.between(0, size), .theta = random_theta(random), .t = t};
    if (entry.use_of("l") != nullptr) p.l = random.between(0, 1) == 0 ? 1 : random.between(2, 5);
    if (entry.use_of("extra") != nullptr) p.extra = random.between(0, size);
    if (entry.use_of("y") != nullptr) p.y = random.between(0, *p.m / random.between(1, 4));
    if (entry.use_of("given-lineages") != nullptr && random.between(0, 2) == 0) {
      p.given_lineages = random.between(*p.y, *p.m);
    }
    try {
      return checked_parameters(entry, entry.stats().front(), p);
    } catch (const RelationError&) {
      continue;
    }
  }
}

}  // namespace

TEST_CASE("the mixtures are tight and contain their twins' values, to the ends of the domain") {
  Random random(1);
  for (const Entry& entry : ancestry_entries()) {
    const bool is_unbounded = entry.exact == nullptr;
    for (long round = 0; round < rounds(16); ++round) {
      const Rational t =
          round % 2 == 0 ? random.decimal(-1, 1) : random.decimal(is_unbounded ? -1 : -12, 6);
      const Parameters p = random_case(entry, random, 24, t);
      INFO(eval_command(entry, p));
      for (const Stat stat : entry.stats()) {
        if (stat != Stat::value && stat != Stat::pmf && stat != Stat::sf && stat != Stat::mean)
          continue;
        INFO(stat_name(stat));
        const Outcomes xs = takes_outcome(stat) ? Outcomes(Range{0, 40}) : Outcomes();
        const std::vector<Enclosure> fast = Evaluator(entry, stat, p).enclose(xs, kBits);
        const std::vector<Enclosure> slow =
            Evaluator(entry, stat, p, Route::twin).enclose(xs, 2 * kBits);
        for (std::size_t i = 0; i < fast.size(); ++i) check_against(fast[i], slow[i]);
      }
    }
  }
}

TEST_CASE("a bound on a tail is at least that tail") {
  Random random(2);
  long bounds = 0;
  for (const Entry& entry : ancestry_entries()) {
    for (long round = 0; round < rounds(12) && entry.kind == Entry::Kind::discrete; ++round) {
      const Parameters p = random_case(entry, random, 60, random.decimal(-2, 1));
      INFO(eval_command(entry, p));
      const auto law = std::get<std::shared_ptr<DiscreteLaw>>(entry.model(p));
      const Range xs = law->support().intersect({0, law->centre() + 60});
      const Count x = random.between(xs.first, xs.last);
      for (const Tail side : {Tail::lower, Tail::upper}) {
        const auto bound = law->tail_bound(side, x);
        if (!bound) continue;
        ++bounds;
        const Range part = side == Tail::lower ? Range{xs.first, x} : Range{x + 1, xs.last};
        CHECK(!bound->is_below(sum_of(*law, part, 0)));
      }
    }
  }
  CHECK(bounds > 40);
}

TEST_CASE("the weights of the lineages are log-concave") {
  Random random(3);
  for (long round = 0; round < rounds(30); ++round) {
    const Ancestry sample{random.between(3, 80), random_theta(random), random.decimal(-5, 1)};
    const Sequence finite = lineage_weights(sample, kBits);
    for (Count r = 2; r < sample.m; ++r) {
      CHECK((finite[r - 1] * finite[r + 1]).is_below(finite[r] * finite[r]));
    }
  }
}

TEST_CASE("the circle encloses the exact coefficients tightly") {
  Random random(4);
  for (long round = 0; round < rounds(12); ++round) {
    const Count l = random.between(2, 4);
    const Count k = random.between(70, 150);
    const Count genes = k + (l - 1) * random.between(70, 200);
    const Rational theta = round % 3 == 0 ? Rational(0) : random.decimal(-1, 3);
    INFO("l " << l << ", k " << k << ", genes " << genes << ", theta " << theta.str());
    const FamilySeries series(l, theta, kBits + 48);
    const auto [ks, values] =
        coefficients_on_circle(series, genes, k, random.between(-1, 1), kBits);
    REQUIRE(ks.contains(k));
    for (const Count r : {ks.first, k, ks.last}) {
      check_against(values[r - ks.first], formula::families_given_lineages(l, genes, r, 0, theta) *
                                              multichoose(theta + r, genes - r));
    }
  }
}

TEST_CASE("far tails at small t agree with the closed form") {
  const Rational theta(1, 2);
  const Ancestry sample{200, theta, Rational(1, 128)};
  for (const auto& [l, x] :
       {std::pair{2, 0}, std::pair{2, 25}, std::pair{3, 60}, std::pair{1, 0}}) {
    check_against(families_law(sample, l)->pmf({x, x}, kBits).front(),
                  ExactForm(formula::families(l, sample.m, x, theta)).enclose(sample.t, 2 * kBits));
  }
}

TEST_CASE("large laws sum to 1 and have their means") {
  for (const Rational& theta : {Rational(0), Rational(237, 25)}) {
    const Ancestry sample{1500, theta, Rational(1, 128)};
    for (const Count l : {1, 2}) {
      check_sums(*families_law(sample, l));
      check_sums(*population_given_families(sample, l, 20));
      check_sums(*rediscovered_families(sample, l, 20, 500, std::nullopt));
      check_sums(*rediscovered_families(sample, l, 20, 20'000, 210));
    }
    check_sums(*population_given_lineages(sample, 200));
    check_sums(*predictive_lineages(sample, 20'000, 200));
  }
}

TEST_CASE("rediscovery is (2.14) mixed over (2.17), at sizes past the closed form") {
  const Rational theta(3, 2);
  const Ancestry sample{2000, theta, Rational(1, 40)};
  const Count y = 4;
  for (const auto& [l, extra] : {std::pair{1, 300}, std::pair{2, 20'000}}) {
    const auto population = population_given_families(sample, l, y);
    const Range ns = central_range(*population, 40);
    const std::vector<Enclosure> weights = population->pmf(ns, kBits);
    const auto fast = rediscovered_families(sample, l, y, extra, std::nullopt)->pmf({0, y}, kBits);
    for (Count x = 0; x <= y; ++x) {
      Enclosure slow;
      for (Count n = ns.first; n <= ns.last; ++n) {
        slow +=
            weights[n - ns.first] * formula::atoms_rediscovered(l, n, sample.m, extra, y, x, theta);
      }
      slow.rest.widen(ldexp(1, -130));
      check_against(fast[x], slow);
    }
  }
}

TEST_CASE("both methods for rediscovery agree where the families are many") {
  Random random(5);
  for (long round = 0; round < rounds(4); ++round) {
    const Count l = random.between(1, 3);
    const Count y = random.between(200, 300);
    const Ancestry sample{y * l + random.between(0, 1) * 500, random_theta(random),
                          random.decimal(round % 4 == 3 ? -3 : -1, round % 4 == 3 ? -2 : 1)};
    const auto lineages = round % 2 == 0 && sample.m > y * l ? std::optional(y + 5) : std::nullopt;
    const Count extra = random.between(1000, 3000);
    INFO("round " << round);
    const auto table = rediscovery_by_table({sample, l, y, extra, lineages}, y);
    // Each law is new, so that none has yet gone over to its table.
    const auto law = [&] { return rediscovered_families(sample, l, y, extra, lineages); };
    for (const Count x : {Count{0}, random.between(0, y), table->centre()}) {
      check_against(law()->pmf({x, x}, kBits).front(), table->pmf({x, x}, kBits).front());
      for (const Tail side : {Tail::lower, Tail::upper}) {
        const auto bound = x < y ? law()->tail_bound(side, x) : std::nullopt;
        CHECK(!(bound && bound->is_below(table->tail(side, x, kBits).ball(kBits))));
      }
    }
    check_against(factorial_moment(*law(), 2, kBits), factorial_moment(*table, 2, kBits));
  }
}

TEST_CASE("a limit for large t that is a tie is rounded by the side it is approached from") {
  // 2^-25 = 2.98023223876953125e-8, less exp(-33554431.5). No closed form reaches m = 10^6.
  for (const std::string arguments : {"--m 1 --theta 67108862", "--m 1000000 --theta 66108863",
                                      "--m 1000000 --theta 66108863 --given-lineages 1"}) {
    INFO(arguments);
    CHECK(values("rediscovery", arguments + " --y 1 --t 1") == "2.9802322387695312e-8");
  }
  // The limits are 3/8 and 5/8, and ties to even would give 0.38 and 0.62.
  const std::string large = "--l 5999 --m 6000 --y 1 --extra 1 --theta 9999 --t 1e6 --digits 2";
  CHECK(values("families-rediscovered", large) == "6.3e-1 3.7e-1");
  CHECK(values("families-rediscovered", large + " --stat mean") == "3.7e-1");
  // log Q = -(λ_1000001 - λ_1000000) t = -2.5e+5.
  CHECK(
      values("lineages-predictive",
             "--m 1e6 --y 1e6 --extra 1 --theta 0 --t 0.25 --x 1000001 --stat logpmf --digits 1") ==
      "-2e+5");
}

TEST_CASE("t = 0 and the holes at theta = 0 are exact") {
  CHECK(values("families", "--m 5000 --theta 2 --t 0 --x 4999:5000 --digits 2") == "0 1.0");
  CHECK(values("families", "--l 2 --m 5000 --theta 2 --t 0 --digits 2") == "1.0");
  CHECK(values("families", "--m 5000 --theta 0 --t 0.01 --x 4999") == "0");
  CHECK(values("discovery", "--m 5000 --y 5000 --theta 2 --t 0 --digits 2") == "1.0");
  CHECK(values("rediscovery", "--m 5000 --y 5000 --theta 2 --t 0") == "0");
}

TEST_CASE("the errata evaluate as printed") {
  CHECK(values("2.10", "--m 2 --theta 1/2 --t 1 --x 1 --digits 5 --as-printed") == "-2.6338");
  CHECK(values("2.10", "--m 2 --theta 1/2 --t 1 --x 1 --digits 6") == "2.22268e-1");
  const std::string one = "--m 1 --y 1 --theta 1 --t 1 --digits 6";
  CHECK(values("2.18", one + " --extra 1 --x 1 --as-printed") == "6.66667e-1");
  CHECK(values("2.20", one + " --as-printed") == "3.33333e-1");
  CHECK(values("2.20", one) == "5.17913e-1");
  CHECK_THROWS_WITH(values("2.20", "--l 2 --m 2 --y 1 --theta 1 --t 1 --as-printed"),
                    ContainsSubstring("l = 1 only"));
}

TEST_CASE("an impossible condition or a passed limit is named") {
  const auto refuses = [](const char* name, const std::string& arguments, const char* cause) {
    INFO(name << " " << arguments);
    CHECK_THROWS_WITH(values(name, arguments), ContainsSubstring(cause));
  };
  refuses("discovery", "--m 3 --y 4 --theta 1 --t 1", "y must be at most m");
  refuses("discovery", "--m 3 --y 0 --theta 0 --t 1", "y = 0 is impossible at theta = 0");
  refuses("2.16", "--m 3 --extra 1 --y 2 --theta 1 --t 0", "impossible at t = 0");
  refuses("2.15", "--m 3 --y 3 --theta 1 --t 0", "infinitely many lineages");
  refuses("2.17", "--l 2 --m 5 --y 3 --theta 1 --t 1", "y * l must be at most m");
  refuses("2.17", "--m 5 --y 4 --theta 0 --t 1", "impossible at theta = 0");
  refuses("2.18", "--m 5 --y 2 --extra 1 --theta 1 --t 0", "impossible at t = 0");
  refuses("2.20", "--m 5 --y 2 --given-lineages 1 --theta 1 --t 1", "at most given-lineages");
  refuses("2.20", "--m 5 --y 1 --given-lineages 4 --theta 1 --t 1", "5 genes have 4 lineages");
  CHECK_THROWS_AS(values("families", "--m 1000001 --theta 1 --t 1"), LimitError);
  CHECK_THROWS_AS(values("families", "--m 1001 --theta 1 --t 9e-5"), LimitError);
  CHECK_THROWS_AS(values("rediscovery", "--m 1000001 --y 1 --theta 1 --t 1"), LimitError);
  CHECK_THROWS_AS(values("families", "--m 501 --theta 1 --t 1 --x 0 --exact"), LimitError);
}

}  // namespace kingman::test
