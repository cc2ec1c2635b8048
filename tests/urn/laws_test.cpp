// The fast laws against fractions, and against the twins where fractions are too long.

#include "kingman/urn/laws.hpp"

#include "kingman/law/discrete_statistics.hpp"
#include "kingman/urn/ewens.hpp"
#include "kingman/urn/formulas.hpp"
#include "kingman/urn/saddle_circle.hpp"
#include "kingman/urn/stepwise.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

#include <cmath>

namespace kingman::test {
namespace {

Rational random_theta(Random& random) {
  const Count kind = random.between(0, 5);
  return kind <= 1 ? Rational(kind) : kind == 2 ? random.decimal(-9, 9) : random.decimal(-1, 2);
}

/// Few bits bring the circle to small sizes, and make the bounds on what it omits matter.
Precision random_bits(Random& random) {
  return random.between(4, random.between(0, 1) == 0 ? 12 : 70);
}

/// Each probability, tail and bound encloses the twin's far tighter value.
void check_against(const DiscreteLaw& law, const DiscreteLaw& twin, Precision bits,
                   Random& random) {
  constexpr Precision kTight = 200;
  const Range support = law.support();
  REQUIRE(support == twin.support());
  const auto check = [&](const Enclosure& value, const Enclosure& truth) {
    REQUIRE(value.ball(kTight).overlaps(truth.ball(kTight)));
    REQUIRE(value.ball(kTight).accuracy() >= std::min(bits - 8, bits / 2));
  };
  const std::vector<Enclosure> truths = twin.pmf(support, kTight);
  const std::vector<Enclosure> values = law.pmf(support, bits);
  for (Count x = support.first; x <= support.last; ++x) {
    CAPTURE(x);
    check(values[x - support.first], truths[x - support.first]);
  }
  for (int i = 0; i < 4 && support.size() > 1; ++i) {
    const Count x = std::clamp(i == 0 ? law.centre() : random.between(0, support.last),
                               support.first, support.last - 1);
    for (const Tail side : {Tail::lower, Tail::upper}) {
      CAPTURE(x, side);
      const Enclosure truth = twin.tail(side, x, kTight);
      check(law.tail(side, x, bits), truth);
      if (const auto bound = law.tail_bound(side, x)) REQUIRE(!bound->is_below(truth.ball(kTight)));
    }
  }
  for (const Count order : {1, 2, 8, 9, 40}) {
    CAPTURE(order);
    check(factorial_moment(law, order, bits), factorial_moment(twin, order, kTight));
  }
}

}  // namespace

TEST_CASE("the circle encloses a known coefficient, however badly it is placed") {
  // The constant term of e^z / z^k is 1/k!, and the saddle is at z = k.
  Random random(1);
  for (long round = 0; round < rounds(200); ++round) {
    const Count k = random.between(1, 300);
    const SeriesRun run{.count = random.between(1, 9),
                        .at = [k](const ComplexBall& z) -> Geometric<ComplexBall> {
                          ComplexBall growth = z;
                          acb_exp(growth.get(), z.get(), z.precision());
                          return {growth * pow(z, -k), Ball(1) / z};
                        }};
    const Circle circle{std::log(static_cast<double>(k) * random.decimal(-1, 1).estimate()),
                        random.decimal(-1, 2).estimate()};
    Count power = k;
    for (const Ball& term : constant_terms(run, circle, random_bits(random))) {
      CAPTURE(k, power, circle.log_radius, circle.spread);
      REQUIRE(term.is_finite());
      REQUIRE(term.contains(Rational(1, factorial(power++))));
    }
  }
}

TEST_CASE("the number of atoms drawn l times agrees with counting arrangements") {
  Random random(2);
  for (long round = 0; round < rounds(40); ++round) {
    const Count l = random.between(0, 1) == 0 ? 1 : random.between(0, 8);
    const Urn urn{random.between(1, 200), 1, random_theta(random), random.between(0, 500)};
    const Precision bits = random_bits(random);
    CAPTURE(l, urn.types, urn.rest.str(), urn.draws, bits);
    check_against(*count_law(urn, l), *stepwise::count_law(urn, l), bits, random);
  }
}

TEST_CASE("the number of types that are hit agrees with following each draw") {
  Random random(3);
  for (long round = 0; round < rounds(30); ++round) {
    const Count weight = random.between(1, random.between(0, 1) == 0 ? 3 : 1000);
    Urn urn{random.between(1, 200), weight, random_theta(random), random.between(0, 300)};
    const Precision bits = random_bits(random);
    CAPTURE(weight, urn.types, urn.rest.str(), urn.draws, bits);
    check_against(*hit_law(urn), *stepwise::atoms_law(urn), bits, random);
    urn.weight = 1;
    const Count seen = random.between(0, 50);
    check_against(*atoms_law(urn, seen), *stepwise::atoms_law(urn, seen), bits, random);
    check_against(*other_draws_law(urn), *stepwise::other_draws_law(urn), bits, random);
  }
}

TEST_CASE("a mixture of urns on one circle agrees with following each draw of each") {
  Random random(7);
  for (long round = 0; round < rounds(16); ++round) {
    const Rational rest = random_theta(random) + random.between(0, 1) * 150;
    const Urn urn{random.between(1, 120), random.between(1, 4), rest, random.between(1, 150)};
    const Range xs{0, std::min(urn.types, urn.draws)};
    const Precision bits = random_bits(random);
    const Count last = random.between(0, 9);
    CAPTURE(urn.types, urn.weight, rest.str(), urn.draws, bits, last);
    std::vector<Ball> chances;
    std::vector<Ball> truths(xs.size());
    for (Count j = 0; j <= last; ++j) {
      chances.push_back(j == 1 ? 0 : ldexp(binomial(last, j), -last));
      const auto twin = stepwise::atoms_law({urn.types, urn.weight, rest + j, urn.draws});
      auto truth = truths.begin();
      for (const Enclosure& chance : probabilities(*twin, xs, 200)) {
        (truth++)->add_product(chances.back(), chance.ball(200));
      }
    }
    const std::vector<Ball> values = mixed_hit_probabilities(urn, chances, xs, bits);
    for (Count x = 0; x <= xs.last; ++x) {
      CAPTURE(x);
      REQUIRE(values[x].overlaps(truths[x]));
      REQUIRE(values[x].accuracy() >= std::min(bits - 8, bits / 2));
    }
  }
}

TEST_CASE("the number of alleles agrees with following each gene") {
  Random random(4);
  for (long round = 0; round < rounds(30); ++round) {
    const Count m = random.between(0, round % 3 == 0 ? 10 : 500);
    const Rational theta = random_theta(random);
    const Precision bits = random_bits(random);
    CAPTURE(m, theta.str(), bits);
    check_against(*allele_law(m, theta), *stepwise::allele_law(m, theta), bits, random);
  }
}

TEST_CASE("at the limits, the laws agree with sums and identities that they do not use") {
  const Rational theta(948, 100);
  const auto agree = [](const Enclosure& a, const Enclosure& b) {
    return a.ball(100).overlaps(b.ball(100)) &&
           std::min(a.ball(100).accuracy(), b.ball(100).accuracy()) > 40;
  };
  // With weight 1, the circle computes the law that has a closed form.
  const Urn large{1'000'000, 1, theta, 900'000};
  for (const Count x : {0, 500, 473'000, 899'000, 900'000}) {
    CHECK(agree(hit_law(large)->pmf({x, x}, 64)[0], atoms_law(large)->pmf({x, x}, 64)[0]));
  }
  // The moments come from closed forms, and the tails from sums or from a circle of their own.
  for (const LawPointer& law :
       {count_law({100'000, 1, theta, 300'000}, 3), hit_law({50'000, 3, 200'000, 100'000}),
        allele_law(1'000'000'000'000, 100)}) {
    const Range bulk = central_range(*law, 30);
    Enclosure mass;
    Enclosure cubes;
    Count x = bulk.first;
    for (const Enclosure& chance : law->pmf(bulk, 64)) {
      mass += chance;
      cubes += chance * pow(Rational(x), 3);
      if (++x == law->centre()) CHECK(agree(mass, law->tail(Tail::lower, x - 1, 64)));
    }
    CHECK(agree(mass, Rational(1)));
    CHECK(agree(cubes, moment(*law, 3, 64)));
  }
}

TEST_CASE("a long product keeps the accuracy of a large inexact argument") {
  for (const Rational& a : {Rational(1, 3'000'000), Rational(10, 3), Rational(10'000'000'000, 3)}) {
    const Ball product = rising(Ball(a, 40), 200);
    CHECK(product.contains(rising(a, 200)));
    CHECK(product.accuracy() >= 30);
  }
}

TEST_CASE("the estimate of theta solves its equation") {
  Random random(5);
  for (long round = 0; round < rounds(20); ++round) {
    const Count m = random.between(3, 300);
    const Count k = round % 4 == 0 ? 2 : round % 4 == 1 ? m - 1 : random.between(2, m - 1);
    CAPTURE(m, k);
    const Ball estimate = theta_mle(m, k)->enclose(100);
    CHECK(estimate.accuracy() >= 98);
    CHECK(estimate.overlaps(stepwise::theta_mle(m, k, 120)));
  }
  for (Count m = 10'000; m <= 1'000'000'000'000; m *= 10) {
    CAPTURE(m);
    for (const Count k : {Count{2}, m / 2, m - 3})
      CHECK(theta_mle(m, k)->enclose(64).accuracy() >= 62);
    // Expanding Σ i/(θ+i) = 1 in 1/θ gives m(m-1)/2 - (2m-1)/3 + 1/9 + O(1/m).
    const Rational expansion = Rational(m, 2) * (m - 1) - Rational(2 * m - 1, 3) + Rational(1, 9);
    CHECK(abs(theta_mle(m, m - 1)->enclose(160) - Ball(expansion, 200))
              .is_below(Ball(Rational(1, m), 64)));
  }
  CHECK(theta_mle(3, 2)->enclose(3000).overlaps(sqrt(Ball(2, 4000))));
}

}  // namespace kingman::test
