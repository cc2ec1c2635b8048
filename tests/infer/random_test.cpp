#include <cmath>

#include "kingman/ancestry/posterior.hpp"
#include "kingman/infer/simulator.hpp"
#include "kingman/law/discrete_statistics.hpp"
#include "kingman/law/sampler.hpp"
#include "kingman/number/parse.hpp"
#include "support/catch.hpp"

using namespace kingman;

namespace {

/// Pearson's statistic over classes that expect at least 20, as a normal deviate (Wilson and
/// Hilferty's cube root).
double chi_squared_deviate(const DiscreteLaw& law, const Histogram& histogram) {
  double size = 0;
  for (const auto& [x, hits] : histogram) size += static_cast<double>(hits);
  const Range xs{histogram.begin()->first, histogram.rbegin()->first};
  std::vector<double> expected{
      size * tails(law, Tail::lower, {xs.first - 1, xs.first - 1}, 40)[0].ball(64).estimate()};
  std::vector<double> observed{0};
  double left = size - expected[0];
  Count x = xs.first;
  for (const Enclosure& chance : probabilities(law, xs, 40)) {
    if (expected.back() >= 20 && left >= 20) {
      expected.push_back(0);
      observed.push_back(0);
    }
    const double mean = size * chance.ball(64).estimate();
    expected.back() += mean;
    left -= mean;
    if (const auto found = histogram.find(x++); found != histogram.end()) {
      observed.back() += static_cast<double>(found->second);
    }
  }
  expected.back() += left;
  double statistic = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    statistic += std::pow(observed[i] - expected[i], 2) / expected[i];
  }
  const auto freedom = static_cast<double>(expected.size() - 1);
  REQUIRE(freedom >= 2);
  return (std::cbrt(statistic / freedom) - 1 + 2 / (9 * freedom)) / std::sqrt(2 / (9 * freedom));
}

std::vector<Count> draw(const std::shared_ptr<const DiscreteLaw>& law, std::uint64_t seed,
                        Count size) {
  std::vector<Count> variates(size);
  Sampler(law, seed).draw(variates);
  return variates;
}

Histogram histogram_of(const std::vector<Count>& variates) {
  Histogram histogram;
  for (const Count x : variates) ++histogram[x];
  return histogram;
}

std::shared_ptr<const DiscreteLaw> lineages(Count m, const char* theta, const char* t) {
  return std::make_shared<LineageLaw>(m, parse_rational(theta), parse_rational(t));
}

/// Two outcomes, 0 and 1, with P[0] exactly as given.
class Coin final : public DiscreteLaw {
 public:
  explicit Coin(Rational tails) : tails_(std::move(tails)) {}

  Range support() const override { return {0, 1}; }
  std::vector<Enclosure> pmf(Range xs, Precision /*bits*/) const override {
    std::vector<Enclosure> values;
    for (Count x = xs.first; x <= xs.last; ++x) values.emplace_back(x == 0 ? tails_ : 1 - tails_);
    return values;
  }

 private:
  Rational tails_;
};

Rational as_fraction(std::uint64_t word) {
  Integer top;
  fmpz_set_ui(top.get(), word);
  return {top, pow(Integer(2), 64)};
}

}  // namespace

TEST_CASE("the simulator passes chi-squared tests against the exact laws") {
  const std::vector<Count> counts{68, 11, 8, 6, 6, 5, 5, 3, 3, 3, 2, 2, 1, 1, 1, 1, 1};
  Spectrum spectrum;
  for (const Count n : counts) ++spectrum[n];
  constexpr Count kReplicates = 100'000;
  for (const auto& [theta, t] : {std::pair{"9.48", "0.34"}, {"2", "0.02"}}) {
    CAPTURE(theta, t);
    const Posterior posterior(spectrum, parse_rational(theta), parse_rational(t));
    const Simulated found =
        simulate(counts, std::stod(theta), std::stod(t), {1, 2}, {kReplicates, 7});
    CHECK(std::abs(chi_squared_deviate(*posterior.lineages(), found.lineages)) < 3.5);
    CHECK(std::abs(chi_squared_deviate(*posterior.ancestral_alleles(), found.ancestral_alleles)) <
          3.5);
    for (const auto& [l, histogram] : found.ancestral_alleles_l) {
      CHECK(std::abs(chi_squared_deviate(*posterior.ancestral_alleles(l), histogram)) < 3.5);
    }
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const double chance = posterior.allele_older(counts[i], 64).ball(64).estimate();
      const double error = static_cast<double>(found.older[i]) / kReplicates - chance;
      CHECK(std::abs(error) <= 4 * std::sqrt(chance * (1 - chance) / kReplicates) + 1e-12);
    }
  }
  const Simulated off = simulate(counts, 9.48, 0.345, {}, {kReplicates, 7});
  CHECK(chi_squared_deviate(*lineages(127, "9.48", "0.34"), off.lineages) > 5);
}

TEST_CASE("the sampler passes chi-squared tests against the exact laws") {
  const Posterior pairs({{2, 12}}, Rational(3), Rational(1, 20));
  for (const auto& law : {lineages(146, "9.48", "0.34"), lineages(1000, "0", "0.001"),
                          lineages(kInfinite, "1", "1e-6"), pairs.families(1)}) {
    CAPTURE(law->centre());
    CHECK(std::abs(chi_squared_deviate(*law, histogram_of(draw(law, 11, 300'000)))) < 3.5);
  }
  CHECK(chi_squared_deviate(*lineages(146, "9.48", "0.345"),
                            histogram_of(draw(lineages(146, "9.48", "0.34"), 11, 300'000))) > 5);
}

TEST_CASE("a variate is the quantile of its uniform number, by table or by search") {
  const auto law = lineages(kInfinite, "2.5", "1e-7");
  const std::vector<Count> by_table = draw(law, 5, 100);
  std::mt19937_64 words(5);
  Sampler one_by_one(law, 5);
  for (int i = 0; i < 4; ++i) {
    Count variate = 0;
    one_by_one.draw({&variate, 1});
    CHECK(variate == by_table[i]);
    CHECK(variate == quantile(*law, as_fraction(words())));
  }
  std::vector<Count> again(by_table.size());
  one_by_one.restart(5);
  one_by_one.draw(again);
  CHECK(again == by_table);
  CHECK(draw(lineages(7, "1", "0"), 1, 3) == std::vector<Count>{7, 7, 7});
}

TEST_CASE("a cdf within the first 64 bits of the uniform number is settled by more of them") {
  Count heads = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Rational first = as_fraction(std::mt19937_64(seed)());
    const Rational unit = as_fraction(1);
    REQUIRE(draw(std::make_shared<Coin>(first - unit / 3), seed, 1)[0] == 1);
    REQUIRE(draw(std::make_shared<Coin>(first + unit * 4 / 3), seed, 1)[0] == 0);
    heads += draw(std::make_shared<Coin>(first + unit / 5), seed, 1)[0];
  }
  CHECK(std::abs(heads - 320) < 32);  // four standard deviations
}
