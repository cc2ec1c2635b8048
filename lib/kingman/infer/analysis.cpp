#include "kingman/infer/analysis.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "kingman/ancestry/posterior.hpp"
#include "kingman/catalog/parallel.hpp"
#include "kingman/infer/theta_estimate.hpp"
#include "kingman/law/discrete_statistics.hpp"

namespace kingman {
namespace {

constexpr double kMaxSimulatedGenes = 1e8;
constexpr double kMaxSimulatedSteps = 1e10;
/// An interval only has to be told from its rivals, which few bits mostly do.
constexpr Precision kIntervalBits = 16;

std::string spelled(const Rounded& value, const Rounding& rounding) {
  return rounding.unit == Rounding::Unit::binary64 ? shortest_text(value.binary64) : value.text;
}

template <class Enclose>
std::string certified(const Rounding& rounding, Enclose enclose) {
  return spelled(round_certified(rounding, enclose), rounding);
}

std::string spelled(const Rational& value, const Rounding& rounding) {
  return certified(rounding, [&](Precision /*bits*/) { return Enclosure(value); });
}

Precision first_bits(const InferRequest& request) {
  return request.pmf_digits ? request.rounding.first_precision() : kIntervalBits;
}

Tabulation tabulate(const DiscreteLaw& law, const InferRequest& request) {
  const Rounding& rounding = request.rounding;
  Tabulation table;
  table.mean = certified(rounding, [&](Precision bits) { return *law.factorial_moment(1, bits); });
  if (!request.pmf_digits) return table;
  const Effort effort{first_bits(request)};
  const Range xs = central_range(law, *request.pmf_digits, effort);
  table.first = xs.first;
  table.pmf = refine(effort, [&](Precision bits) -> std::optional<std::vector<std::string>> {
    std::vector<std::string> texts;
    for (const Enclosure& chance : probabilities(law, xs, bits)) {
      const auto value = try_round(chance, rounding);
      if (!value) return std::nullopt;
      texts.push_back(spelled(*value, rounding));
    }
    return texts;
  });
  return table;
}

void add_simulated(LawSummary& summary, const Histogram& histogram, const InferRequest& request) {
  const Rounding& rounding = request.rounding;
  const Count size = request.simulation->replicates;
  Tabulation& table = summary.simulated.emplace();
  table.first = histogram.begin()->first;
  Rational mean;
  Rational square;
  for (const auto& [x, hits] : histogram) {
    const Rational share(hits, size);
    table.pmf.resize(x - table.first, spelled(0, rounding));
    table.pmf.push_back(spelled(share, rounding));
    mean += share * x;
    square += share * x * x;
  }
  table.mean = spelled(mean, rounding);
  if (size == 1) return;
  const Rational variance = (square - mean * mean) / (size - 1);
  summary.standard_error = certified(rounding, [&](Precision bits) -> Enclosure {
    // A root that is a fraction can be a tie, which no ball settles.
    const Integer radicand = variance.numerator() * variance.denominator();
    Integer root;
    fmpz_sqrt(root.get(), radicand.get());
    if (root * root == radicand) return Rational(root, variance.denominator());
    return sqrt(Ball(variance, bits + 4));
  });
}

/// One sample at one point, ready to be worked out on any thread.
struct Task {
  std::size_t sample;
  Posterior posterior;
  std::optional<double> theta;  ///< for the simulator; none for ∞
  double t;
  Analysis analysis;

  void run(const Sample& data, const InferRequest& request) {
    const auto add = [&](Inferred quantity, const Posterior::Law& law, std::optional<Count> l = {},
                         std::optional<Count> extra = {}) {
      analysis.laws.push_back({quantity, l, extra, tabulate(*law, request),
                               narrowest_interval(*law, request.level, {first_bits(request)})});
    };
    add(Inferred::lineages, posterior.lineages());
    add(Inferred::ancestral_alleles, posterior.ancestral_alleles());
    for (const Count extra : request.extras) {
      add(Inferred::new_lineages, posterior.new_lineages(extra), {}, extra);
    }
    // All that concerns one l shares a table, so it is worked out together and sorted afterwards.
    for (const Count l : request.ls) {
      add(Inferred::ancestral_alleles_l, posterior.ancestral_alleles(l), l);
      add(Inferred::families, posterior.families(l), l);
      for (const Count extra : request.extras) {
        add(Inferred::families_rediscovered, posterior.families_rediscovered(l, extra), l, extra);
      }
    }
    std::ranges::stable_sort(analysis.laws, {}, &LawSummary::quantity);
    for (const Allele& allele : data.alleles) {
      if (analysis.older.contains(allele.count)) continue;
      analysis.older[allele.count] = certified(request.rounding, [&](Precision bits) {
        return posterior.allele_older(allele.count, bits);
      });
    }
    if (request.simulation && theta) compare_with_simulation(data, request);
  }

  void compare_with_simulation(const Sample& data, const InferRequest& request) {
    std::vector<Count> counts;
    counts.reserve(data.alleles.size());
    for (const Allele& allele : data.alleles) counts.push_back(allele.count);
    const Simulated found = simulate(counts, *theta, t, request.ls, *request.simulation);
    for (LawSummary& law : analysis.laws) {
      if (law.quantity == Inferred::lineages) {
        add_simulated(law, found.lineages, request);
      } else if (law.quantity == Inferred::ancestral_alleles) {
        add_simulated(law, found.ancestral_alleles, request);
      } else if (law.quantity == Inferred::ancestral_alleles_l) {
        add_simulated(law, found.ancestral_alleles_l.at(*law.l), request);
      }
    }
    for (const Count hits : found.older) {
      analysis.simulated_older.push_back(
          spelled(Rational(hits, request.simulation->replicates), request.rounding));
    }
  }
};

std::string remark_on(const ThetaEstimate& estimate, const InferRequest& request) {
  const bool is_used = !request.points.front().theta;
  const auto end = [&](ThetaEstimate::End which) {
    const auto enclose = [&](Precision bits) {
      return estimate.interval_end(which, request.level, bits);
    };
    return std::strtod(round_certified(Rounding::digits(4), enclose).text.c_str(), nullptr);
  };
  if (!estimate.value()) {
    return "every gene has its own allele, so the estimate of theta is infinite and the data only "
           "bound it from below" +
           (is_used ? fmt::format("; in that limit no lineage reaches into the past, and "
                                  "--theta {}, the bound, shows the most ancestry that they allow",
                                  end(ThetaEstimate::End::lower))
                    : "");
  }
  if (!estimate.value()->is_zero()) return "";
  return "all genes have one allele, so the estimate of theta is 0 and the data only bound it "
         "from above" +
         (is_used ? fmt::format("; without mutation that allele is older than any t, and "
                                "--theta {}, the bound, shows the least ancestry that they allow",
                                end(ThetaEstimate::End::upper))
                  : "");
}

/// Fills in the estimate of θ, and returns it unless the sample is one gene.
std::optional<ThetaEstimate> estimate_theta(SampleAnalysis& result, const InferRequest& request) {
  const Count m = result.sample.genes();
  if (m == 1) {
    result.remark = "one gene says nothing about theta, so its ancestry needs --theta";
    if (request.points.front().theta) result.remark = "one gene says nothing about theta";
    return std::nullopt;
  }
  ThetaEstimate estimate(m, std::ssize(result.sample.alleles));
  const auto end = [&](ThetaEstimate::End which) {
    return certified(request.rounding, [&](Precision bits) {
      return estimate.interval_end(which, request.level, bits);
    });
  };
  result.theta = {
      certified(request.rounding, [&](Precision bits) { return estimate.enclose(bits); }),
      end(ThetaEstimate::End::lower), end(ThetaEstimate::End::upper)};
  result.remark = remark_on(estimate, request);
  return estimate;
}

void check_simulation_size(const Sample& sample, const Simulation& simulation) {
  const auto m = static_cast<double>(sample.genes());
  require_within_limit(m <= kMaxSimulatedGenes &&
                           m * static_cast<double>(simulation.replicates) <= kMaxSimulatedSteps,
                       "the simulator is limited to 1e8 genes, and 1e10 genes times replicates");
}

/// The tasks of all samples, and why any point has none.
struct Plan {
  std::vector<Task> tasks;
  std::vector<std::string> skipped;

  void add(SampleAnalysis& result, std::size_t index, const InferRequest& request) {
    if (request.simulation) check_simulation_size(result.sample, *request.simulation);
    const std::optional<ThetaEstimate> estimate = estimate_theta(result, request);
    Spectrum spectrum;
    for (const Allele& allele : result.sample.alleles) ++spectrum[allele.count];
    for (const auto& [given, t] : request.points) {
      if (!given && !estimate) return;
      const std::optional<Real> theta = given ? Real(*given) : estimate->value();
      try {
        const Posterior posterior(spectrum, theta, t);
        posterior.check_size(first_bits(request));
        tasks.push_back({index,
                         posterior,
                         theta ? std::optional(theta->estimate()) : std::nullopt,
                         t.estimate(),
                         {given ? given->decimal_or_fraction() : result.theta->value,
                          t.decimal_or_fraction()}});
      } catch (const RelationError& error) {
        skipped.emplace_back(error.what());
      }
    }
  }
};

}  // namespace

std::string_view quantity_name(Inferred quantity) {
  constexpr std::array kNames = {"lineages", "ancestral-alleles", "ancestral-alleles-l",
                                 "families", "new-lineages",      "families-rediscovered"};
  return kNames.at(static_cast<std::size_t>(quantity));
}

std::vector<SampleAnalysis> analyse(std::vector<Sample> samples, const InferRequest& request,
                                    const Observer& observer) {
  std::vector<SampleAnalysis> results;
  Plan plan;
  for (Sample& sample : samples) {
    results.push_back({std::move(sample)});
    plan.add(results.back(), results.size() - 1, request);
  }
  if (!plan.skipped.empty() && plan.tasks.empty()) throw RelationError(plan.skipped.front());
  if (!plan.skipped.empty() && observer.note) {
    observer.note(fmt::format("skipped {} of {} analyses, the first because {}",
                              plan.skipped.size(), plan.skipped.size() + plan.tasks.size(),
                              plan.skipped.front()));
  }
  std::size_t started = 0;
  run_in_order(plan.tasks.size() == 1 ? 1 : request.threads, [&]() -> Job {
    if (started == plan.tasks.size()) return {};
    const auto task = std::make_shared<Task>(std::move(plan.tasks[started++]));
    const double done = static_cast<double>(started) / static_cast<double>(plan.tasks.size());
    return [&, task, done]() -> Delivery {
      task->run(results[task->sample].sample, request);
      return [&, task, done] {
        results[task->sample].analyses.push_back(std::move(task->analysis));
        if (observer.progress) observer.progress(done);
      };
    };
  });
  return results;
}

}  // namespace kingman
