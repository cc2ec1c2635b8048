// Laws too wide to sum have shortcuts for their moments and intervals. Here they are summed anyway.

#include "kingman/ancestry/laws.hpp"
#include "kingman/law/discrete_statistics.hpp"
#include "kingman/urn/laws.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace kingman::test {
namespace {

/// A law that is known by its probabilities and tails alone, cut off where they cannot matter.
class SummedLaw final : public DiscreteLaw {
 public:
  explicit SummedLaw(std::shared_ptr<DiscreteLaw> law) : law_(std::move(law)) {}

  Range support() const override { return law_->support().intersect({0, 2 * centre() + 500}); }
  Count centre() const override { return law_->centre(); }
  std::vector<Enclosure> pmf(Range xs, Precision bits) const override {
    return law_->pmf(xs, bits);
  }
  Enclosure tail(Tail side, Count x, Precision bits) const override {
    return law_->tail(side, x, bits);
  }
  std::optional<Ball> tail_bound(Tail side, Count x) const override {
    return law_->tail_bound(side, x);
  }

 private:
  std::shared_ptr<DiscreteLaw> law_;
};

/// `bits` is well below the sum's, so that a bound that is too small shows.
void check_moment(const std::shared_ptr<DiscreteLaw>& law, Count order, Precision bits) {
  const Ball found = law->factorial_moment(order, bits)->ball(200);
  const Ball summed = factorial_moment(SummedLaw(law), order, 70).ball(200);
  INFO(found.str() << " against " << summed.str());
  CHECK(found.overlaps(summed));
  CHECK(found.accuracy() >= bits);
  CHECK(summed.accuracy() >= 64);
}

}  // namespace

TEST_CASE("the moments of many lineages are the sums over their law") {
  Random random(11);
  for (long round = 0; round < rounds(12); ++round) {
    const Count m = round % 3 == 0 ? kInfinite : random.decimal(6, 12).floor().to_count();
    const Rational theta = round % 4 == 0 ? round % 8 / 4 : random.decimal(-2, 6);
    const Rational t = random.decimal(-7, -6);
    const Count order = random.between(1, round % 2 == 0 ? 2 : 40);
    CAPTURE(m, theta.str(), t.str(), order);
    check_moment(std::make_shared<LineageLaw>(m, theta, t), order, random.between(1, 60));
  }
}

TEST_CASE("the moments of the population given the lineages are the sums over their law") {
  Random random(12);
  for (long round = 0; round < rounds(24); ++round) {
    const Count m = random.between(1, round % 2 == 0 ? 6 : 3000);
    const Count y = round % 3 == 0 ? m : random.between(1, m);
    const Ancestry sample{m, round % 4 == 0 ? 0 : random.decimal(-2, 3), random.decimal(-4, 1)};
    const Count order = random.between(1, 12);
    CAPTURE(m, y, sample.theta.estimate(), sample.t.str(), order);
    check_moment(population_given_lineages(sample, y), order, 50);
  }
}

TEST_CASE("the search for a wide law's narrowest interval finds what sliding over all does") {
  Random random(13);
  for (long round = 0; round < rounds(2); ++round) {
    const Count n = random.between(900'000'000, 1'000'000'000);
    const auto law = round % 2 == 0 ? std::make_shared<LineageLaw>(n, Rational(3), Rational(2, n))
                                    : atoms_law({n, 1, random.decimal(0, 3), n - 7});
    const Rational level(random.between(800, 990), 1009);
    CAPTURE(round, n, level.str());
    const Range found = narrowest_interval(*law, level);
    CHECK(found.size() > 20'000);
    CHECK(found == narrowest_interval(SummedLaw(law), level));
  }
}

}  // namespace kingman::test
