#include "kingman/transition/mixtures.hpp"

#include <cmath>

#include "kingman/ancestry/lineage_weights.hpp"

namespace kingman {

Sequence ancestor_weights(const Diffusion& diffusion, Precision bits) {
  const Rational theta = diffusion.theta();
  const LineageLaw population(kInfinite, theta, diffusion.t);
  const Count block = std::lround(8 + 3 / std::sqrt(diffusion.t.estimate()));
  const Factor gammas{[](const Ball& shift, Count n) {
                        return exp(log_gamma(lift(n + 1, shift)) + log_gamma(shift + n));
                      },
                      [](const Ball& shift, Count n) { return (shift + n) * (n + 1); }};
  return {population.support(), block,
          [=](Range ns) { return scaled_probabilities(population, theta, gammas, ns, bits); }};
}

Sequence by_ratios(Range domain, std::function<Ball(Count)> term,
                   std::function<Ball(Count)> ratio) {
  return {domain, 64, [term = std::move(term), ratio = std::move(ratio)](Range ks) {
            std::vector<Ball> values{term(ks.first)};
            for (Count k = ks.first; k < ks.last; ++k) values.push_back(values.back() * ratio(k));
            return values;
          }};
}

}  // namespace kingman
