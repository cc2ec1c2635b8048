// The analysis of allele counts through the command, and the sampler.

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "bench.hpp"
#include "kingman/catalog/catalog.hpp"
#include "kingman/catalog/evaluator.hpp"
#include "kingman/law/sampler.hpp"

namespace kingman::bench {
namespace {

/// k alleles among m genes, whose counts fall as one over their rank.
std::string counts_file(Count m, Count k) {
  double harmonic = 0;
  for (Count rank = 1; rank <= k; ++rank) harmonic += 1 / static_cast<double>(rank);
  std::string rows;
  Count left = m;
  for (Count rank = k; rank > 1; --rank) {
    const Count count =
        1 + static_cast<Count>(static_cast<double>(m - k) / harmonic / static_cast<double>(rank));
    rows += fmt::format("a{},{}\n", rank, count);
    left -= count;
  }
  return fmt::format("allele,count\na1,{}\n{}", left, rows);
}

/// The number after `start` on the first line that has it.
double number_after(const std::string& text, const std::string& start) {
  const std::size_t line = text.find(start);
  return std::stod(text.substr(text.rfind(',', text.find('\n', line)) + 1));
}

void analysis_rows(Report& report) {
  report.table({"`infer`, every row at 17 digits, at the MLE", "time", "memory"});
  const auto flies = [] {
    return time_command(
        {"kingman", "infer", "tests/infer/samples/xdh.csv", "--t", "0.34", "--extra", "50"});
  };
  const Usage fly = std::min({flies(), flies(), flies()},
                             [](const Usage& a, const Usage& b) { return a.seconds < b.seconds; });
  report.require(std::abs(number_after(fly.output, ",lineages,mean,") - 2.306956669230263) < 1e-14,
                 "the flies' mean number of lineages");
  report.row({"the flies, t=0.34, m'=50", report.seconds_at_most(fly.seconds, 0.1),
              fmt::format("{:.0f} MB", fly.megabytes)});

  struct Size {
    Count m;
    Count k;
    const char* t;
    bool has_target;
  };
  for (const auto& [m, k, t, has_target] :
       {Size{10'000, 300, "0.05", true}, Size{400'000, 200, "0.1", true},
        Size{100'000, 3000, "0.005", false}, Size{4'000'000, 2000, "0.01", false},
        Size{10'000, 300, "0.001", false}}) {
    const Usage usage = time_command({"kingman", "infer", "-", "--t", t}, counts_file(m, k));
    const std::string name = fmt::format("m={}, k={}, t={}", m, k, t);
    report.require(number_after(usage.output, ",m,value,") == static_cast<double>(m), name);
    report.row({name,
                has_target ? report.seconds_at_most(usage.seconds, 5) : seconds_text(usage.seconds),
                has_target ? report.megabytes_at_most(usage.megabytes, 1000)
                           : fmt::format("{:.0f} MB", usage.megabytes)});
  }
}

void sampler_row(Report& report, const std::string& name, std::string_view quantity,
                 const Parameters& parameters) {
  const auto make = [&] {
    const Evaluator evaluator(find_entry(quantity), Stat::mean, parameters);
    return Sampler(std::get<std::shared_ptr<DiscreteLaw>>(evaluator.model()), 1);
  };
  std::vector<Count> variates(1'000'000);
  const double set_up = time_call([&] { make().draw(std::span(variates).first(1000)); });
  Sampler sampler = make();
  sampler.draw(variates);
  const auto exact = [&](Stat stat) {
    return Evaluator(find_entry(quantity), stat, parameters)
        .round({}, Rounding::binary64())[0]
        .binary64;
  };
  const double mean = std::accumulate(variates.begin(), variates.end(), 0.0) / 1e6;
  report.require(std::abs(mean - exact(Stat::mean)) < 5 * std::sqrt(exact(Stat::variance) / 1e6),
                 "the mean of the variates of " + name);
  report.row({name, seconds_text(set_up),
              report.seconds_at_most(time_call([&] { sampler.draw(variates); }), 1)});
}

void rows(Report& report) {
  analysis_rows(report);
  report.table({"Sampler", "set-up", "a million variates"});
  sampler_row(report, "lineages, m=146, θ=9.48, t=0.34", "lineages",
              {.m = 146, .theta = "9.48", .t = "0.34"});
  sampler_row(report, "lineages, m=∞, θ=1, t=1e-6", "lineages",
              {.m = kInfinite, .theta = "1", .t = "1e-6"});
  sampler_row(report, "families, m=10,000, θ=9.48, t=0.01", "families",
              {.m = 10'000, .theta = "9.48", .t = "0.01"});
}

const Area area("infer", rows);

}  // namespace
}  // namespace kingman::bench
