#include "cases.hpp"
#include "kingman/catalog/catalog.hpp"
#include "kingman/catalog/evaluator.hpp"
#include "kingman/lineages/choice.hpp"
#include "kingman/lineages/hardware/contour.hpp"
#include "kingman/lineages/hardware/machine.hpp"
#include "kingman/lineages/saddle.hpp"
#include "kingman/number/rounding.hpp"
#include "support/catch.hpp"

using namespace kingman;
using hardware::DoubleDouble;
using test::LineageCase;
using test::Random;

namespace {

Rational exact(DoubleDouble value) {
  return Rational::from_double(value.high) + Rational::from_double(value.low);
}

/// Often just above a power of two and with the largest low part, where the errors peak.
DoubleDouble random_number(Random& random) {
  const auto fraction = [&](int bits) {
    return static_cast<double>(random.bits() >> (64 - bits)) * 0x1p-52;
  };
  const bool is_extreme = random.between(0, 1) == 0;
  const double high = 1 + fraction(is_extreme ? 30 : 52);
  const double low = (1 - fraction(is_extreme ? 30 : 52)) * (random.between(0, 1) == 0 ? -1 : 1);
  return scaled_by(hardware::two_sum(high, low * 0x1p-53),
                   std::ldexp(1.0, static_cast<int>(random.between(-2, 2))));
}

bool is_supported() {
  const bool is_usable = hardware::is_usable(Chain(2, Rational(1), 1), {0, 2});
#ifdef __x86_64__
  REQUIRE(is_usable == (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")));
#endif
  if (!is_usable) WARN("this processor has no hardware tier to test");
  return is_usable;
}

}  // namespace

TEST_CASE("double-double operations keep their error bounds") {
  Random random(11);
  const Rational unit = pow(Rational(2), -106) * Rational(1001, 1000);
  for (long round = 0; round < test::rounds(5000); ++round) {
    const DoubleDouble a = random_number(random);
    const DoubleDouble b = random_number(random);
    const Rational x = exact(a);
    const Rational y = exact(b);
    const Rational z = Rational::from_double(b.high);
    const bool holds = abs(exact(a + b) - (x + y)) <= 3 * unit * (x + y) &&
                       abs(exact(a - b) - (x - y)) <= 3 * unit * (x + y) &&
                       abs(exact(a + b.high) - (x + z)) <= 3 * unit * (x + z) &&
                       abs(exact(a * b) - x * y) <= 6 * unit * x * y &&
                       abs(exact(a * b.high) - x * z) <= 6 * unit * x * z &&
                       abs(exact(a / b) - x / y) <= 11 * unit * x / y;
    REQUIRE(holds);
  }
}

TEST_CASE("the hardware tier encloses and rounds as Arb alone does") {
  if (!is_supported()) return;
  Random random(12);
  long cases = 0;
  long compared = 0;
  long short_of_bits = 0;
  for (; compared < test::rounds(60'000); ++cases) {
    const LineageCase drawn =
        test::random_case(random, random.between(2, 12), cases % 2 == 0 ? 1 : 600);
    const Chain chain(drawn.m, drawn.theta, drawn.t);
    if (!hardware::is_usable(chain, drawn.xs)) continue;
    const bool is_tail = cases % 4 == 0 && drawn.xs.first > chain.floor();
    const Event event = is_tail ? smaller_tail(chain, drawn.xs.first) : Event::equal;
    const Rounding rounding =
        random.between(0, 3) == 0 ? Rounding::binary64() : Rounding::digits(random.between(12, 22));
    const Precision bits = rounding.first_precision();
    INFO(drawn.str() << " at " << bits << " bits, event " << static_cast<int>(event));

    std::vector<Ball> quick(drawn.xs.size());
    quick.resize(enclose_in_hardware(chain, event, drawn.xs, bits, quick));
    std::vector<Ball> slow(quick.size());
    const Range done{drawn.xs.first, drawn.xs.first + std::ssize(quick) - 1};
    enclose_events(chain, event, done, 125, LineageMethod::without_hardware, slow);
    long wrong = 0;
    for (std::size_t i = 0; i < quick.size(); ++i) {
      const auto rounded = try_round(quick[i], rounding);
      wrong += arb_contains(quick[i].get(), slow[i].get()) == 0 ||
               (rounded && rounded != try_round(slow[i], rounding));
      short_of_bits += quick[i].accuracy() < bits;
    }
    REQUIRE(wrong == 0);
    compared += std::ssize(quick);
  }
  INFO(compared << " values in " << cases << " cases, " << short_of_bits << " short of bits");
  REQUIRE(compared > 30 * cases);
  REQUIRE(short_of_bits < compared / 50);
}

TEST_CASE("rounding errors alone stay within the hardware contour's bound") {
  // With a quadrature far finer than double-double, the radius is nearly all rounding error.
  if (!is_supported()) return;
  Random random(13);
  for (long done = 0; done < test::rounds(150);) {
    const LineageCase drawn = test::random_case(random, 12, 100);
    const Chain chain(drawn.m, drawn.theta, drawn.t);
    if (drawn.xs.first < 2 || !hardware::is_usable(chain, drawn.xs)) continue;
    const Event event = done % 3 == 0 ? smaller_tail(chain, drawn.xs.first) : Event::equal;
    const auto contour = plan_contour(chain, event, drawn.xs, 115, hardware::kContourNodes, 10);
    if (!contour) continue;
    std::vector<Ball> quick(contour->xs.size());
    if (!hardware::integrate_contour(chain, *contour, quick)) continue;
    ++done;
    INFO(drawn.str());
    std::vector<Ball> slow(quick.size());
    enclose_events(chain, event, contour->xs, 130, LineageMethod::without_hardware, slow);
    for (std::size_t i = 0; i < quick.size(); ++i) {
      REQUIRE(arb_contains(quick[i].get(), slow[i].get()) != 0);
      REQUIRE(quick[i].accuracy() > 70);
    }
  }
}

TEST_CASE("the values hardest to round") {
  // Of 40 million seeded values, those nearest to a tie between doubles (the first ten) or between
  // decimals of 17 digits: 76 to 82 bits settle them. The results are from (2.3) in mpmath.
  struct Hard {
    Count m;
    double theta;
    double t;
    Count x;
    double nearest;
    std::string text;
  };
  const std::vector<Hard> cases{
      {kInfinite, 0x1.048p+4, 0x1.fc4p-8, 33, 0x1.2e72c34fd10f1p-539, "6.5651327042296323e-163"},
      {1528, 0x1.ap+5, 0x1.568p-7, 39, 0x1.399f2c404e2b0p-183, "9.9925660660109176e-56"},
      {kInfinite, 0x1.6eap+5, 0x1.dap-10, 556, 0x1.1eff26a991a5dp-622, "6.4413902279528241e-188"},
      {kInfinite, 0x1p+0, 0x1.38cp-10, 2114, 0x1.e13cc3daf42afp-243, "1.3299350356226350e-73"},
      {673, 0x0p+0, 0x1.aacp-7, 184, 0x1.44aff745ff677p-60, "1.1000835890933452e-18"},
      {1106, 0x1.2dp+5, 0x1.21cp-10, 376, 0x1.fc3fc85df2ac8p-379, "1.6123834804700067e-114"},
      {2321, 0x1.08p-1, 0x1.aecp-10, 292, 0x1.8aa92f58fad60p-863, "2.5066739929130497e-260"},
      {654, 0x1.95ep+5, 0x1.3fp-8, 335, 0x1.6d5994223e271p-96, "1.8013141620314783e-29"},
      {749, 0x1p+0, 0x1.f9cp-10, 617, 0x1.ee292334e3cf7p-220, "1.1455899272563525e-66"},
      {2701, 0x1.35ep+5, 0x1.6cp-7, 77, 0x1.f7e0764ccde74p-83, "2.0351422085268102e-25"},
      {411, 0x1p+0, 0x1.0d4p-7, 6, 0x1.90eb2904b2644p-474, "3.2106893634956844e-143"},
      {2632, 0x1.8bp+4, 0x1.bccp-8, 83, 0x1.73f5ed9ffa944p-291, "3.6519792624164436e-88"},
      {941, 0x1.c08p+4, 0x1.f88p-8, 162, 0x1.6d93200909ba2p-14, "8.7159802334298267e-5"},
      {1133, 0x1.9f6p+5, 0x1.42cp-8, 37, 0x1.bcbb40dd24bafp-554, "2.9460511819663146e-167"},
      {1564, 0x1.bap+1, 0x1.e98p-10, 801, 0x1.f2fd742b9b522p-104, "9.6101988669711844e-32"},
      {2100, 0x1.02p+4, 0x1.378p-10, 985, 0x1.5e029c085cb11p-14, "8.3448932974222274e-5"},
      {1577, 0x0p+0, 0x1.62cp-10, 1274, 0x1.8a30751836414p-835, "6.7207613184106195e-252"},
      {2978, 0x0p+0, 0x1.998p-8, 498, 0x1.80ffa58bb2e64p-298, "2.9531159507740552e-90"},
      {1327, 0x1.578p+5, 0x1.4d4p-7, 130, 0x1.d3af211f94190p-11, "8.9203662714436480e-4"},
      {1984, 0x1.fbp+5, 0x1.1p-9, 996, 0x1.5e07d24d6068cp-454, "2.9393273586920157e-137"},
  };
  for (const Hard& hard : cases) {
    INFO(hard.text);
    const Evaluator evaluator(find_entry("lineages"), Stat::pmf,
                              {.m = hard.m,
                               .theta = Rational::from_double(hard.theta),
                               .t = Rational::from_double(hard.t)});
    // Alone, and from a series or contour shared with its neighbours.
    for (const Count margin : {0, 30}) {
      const Range xs{hard.x - margin, hard.x + margin};
      CHECK(evaluator.round(xs, Rounding::binary64())[margin].binary64 == hard.nearest);
      CHECK(evaluator.round(xs, Rounding::digits(17))[margin].text == hard.text);
    }
  }
}
