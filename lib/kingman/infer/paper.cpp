#include "kingman/infer/paper.hpp"

#include <fmt/format.h>

#include "kingman/infer/paragraph.hpp"
#include "kingman/io/plot_rows.hpp"

namespace kingman {
namespace {

/// The Xdh alleles of 146 lines of Drosophila pseudoobscura: Singh, Lewontin and Felton (1976).
constexpr std::string_view kFlyCounts = "68 11 8 6 6 5 5 3 3 3 3 3 3 3 2 2 2 1 1 1 1 1 1 1 1 1 1";
constexpr const char* kFlyTheta = "9.48";
constexpr const char* kFlyTime = "0.34";
constexpr const char* kExtras = "0:50:5";
constexpr Count kLastExtra = 50;
constexpr Count kOutcomesShown = 3;

SampleAnalysis analyse_flies(Flags flags) {
  flags["t"] = kFlyTime;
  InferRequest request = parse_infer_request(std::move(flags));
  request.pmf_digits = std::max(*request.pmf_digits, 6L);
  return analyse({sample_of_counts(kFlyCounts)}, request).front();
}

/// For an outcome that is listed, or else impossible.
std::string chance_of(const LawSummary& law, Count x) {
  const auto index = static_cast<std::size_t>(x - law.exact.first);
  return index < law.exact.pmf.size() ? law.exact.pmf[index] : "0";
}

Panel simulation_panel(const LawSummary& law, std::string title) {
  return {std::move(title),
          "number",
          "probability",
          {series_of(*law.simulated, "10,000 runs", Series::Style::bars),
           series_of(law.exact, "exact", Series::Style::points)}};
}

}  // namespace

PaperReproduction::PaperReproduction(long digits)
    : digits_(std::to_string(digits)),
      fly_(analyse_flies({{"theta", kFlyTheta},
                          {"extra", kExtras},
                          {"simulate", "10000"},
                          {"seed", "1"},
                          {"digits", digits_}})),
      parts_{data_part(), lineages_part(), alleles_part(), discovery_part(), rediscovery_part()} {}

const LawSummary& PaperReproduction::law(Inferred quantity, std::optional<Count> extra) const {
  return *std::ranges::find_if(fly_.analyses.front().laws, [&](const LawSummary& candidate) {
    return candidate.quantity == quantity && candidate.extra == extra;
  });
}

/// (2.16) or (2.18), given the 2 that the paper puts for what is not observed.
Table PaperReproduction::plug_in(std::string_view quantity, const std::string& xs,
                                 const std::string& extras) const {
  Table table;
  evaluate(parse_request(quantity, {{"m", std::to_string(fly_.sample.genes())},
                                    {"theta", kFlyTheta},
                                    {"t", kFlyTime},
                                    {"y", "2"},
                                    {"extra", extras},
                                    {"x", xs},
                                    {"digits", digits_}}),
           table);
  return table;
}

PaperReproduction::Part PaperReproduction::data_part() const {
  return {"The data",
          {{"genes", "146", std::to_string(fly_.sample.genes())},
           {"alleles", "27", std::to_string(fly_.sample.alleles.size())},
           {"maximum-likelihood theta", "9.48", fly_.theta->value}},
          "The paper rounds the estimate, once to 9.5 and once to 9.48. All below is at theta = "
          "9.48 and t = 0.34, unless it says otherwise."};
}

PaperReproduction::Part PaperReproduction::lineages_part() const {
  const LawSummary& lineages = law(Inferred::lineages);
  const auto mean_at = [&](Flags flags) {
    flags["digits"] = digits_;
    return analyse_flies(std::move(flags)).analyses.front().laws.front().exact.mean;
  };
  Part part{"Figure 1(a): lineages",
            {{"mean", "2.31", lineages.exact.mean},
             {"mean at theta = 9.5", "", mean_at({{"theta", "9.5"}})},
             {"mean at the unrounded estimate", "", mean_at({})},
             {"mean of 10,000 simulations", "", lineages.simulated->mean},
             {"its standard error", "", lineages.standard_error},
             {"narrowest 95% interval, from", "0", std::to_string(lineages.interval.first)},
             {"narrowest 95% interval, to", "4", std::to_string(lineages.interval.last)}},
            "The paper gives two decimals, and at theta = 9.48 the exact mean has the same two."};
  for (Count x = 0; x < kOutcomesShown; ++x) {
    part.items.push_back({fmt::format("probability of {}", x), "", chance_of(lineages, x)});
  }
  return part;
}

PaperReproduction::Part PaperReproduction::alleles_part() const {
  const LawSummary& alleles = law(Inferred::ancestral_alleles_l);
  Part part{"Figure 1(b): ancestral alleles with one lineage",
            {{"mean", "1.58", alleles.exact.mean},
             {"mean of 10,000 simulations", "", alleles.simulated->mean},
             {"its standard error", "", alleles.standard_error},
             {"narrowest 95% interval, from", "0", std::to_string(alleles.interval.first)},
             {"narrowest 95% interval, to", "3", std::to_string(alleles.interval.last)}},
            "The paper's mean is that of 10,000 simulations, and is within one standard error of "
            "the exact one."};
  for (Count x = 0; x < kOutcomesShown; ++x) {
    part.items.push_back({fmt::format("probability of {}", x), "", chance_of(alleles, x)});
  }
  return part;
}

void PaperReproduction::add_prediction(Part& part, std::string_view quantity, const std::string& xs,
                                       std::string_view known, Inferred inferred) const {
  const Table given = plug_in(quantity, xs, std::to_string(kLastExtra));
  for (Count x = 0; x < kOutcomesShown; ++x) {
    part.items.push_back({fmt::format("probability of {}, given 2 {}", x, known), "",
                          std::string(given.cell(x, "value"))});
  }
  for (Count x = 0; x < kOutcomesShown; ++x) {
    part.items.push_back({fmt::format("probability of {}, given the data", x), "",
                          chance_of(law(inferred, kLastExtra), x)});
  }
}

PaperReproduction::Part PaperReproduction::discovery_part() const {
  Part part{"Figure 2(a): new lineages in 50 more genes",
            {{"lineages taken as known", "2", law(Inferred::lineages).exact.mean}},
            "The paper draws (2.16) for the rounded mean of 2 lineages, and prints no values. "
            "Averaging over the number of lineages, which is not observed, changes little."};
  add_prediction(part, "lineages-predictive", "2:4", "lineages", Inferred::new_lineages);
  return part;
}

PaperReproduction::Part PaperReproduction::rediscovery_part() const {
  const LawSummary& families = law(Inferred::families);
  Part part{"Figure 2(b): families of size 1 found again in 50 more genes",
            {{"families of size 1 taken as known", "2", families.exact.mean},
             {"probability that there are 2", "", chance_of(families, 2)}},
            "The paper draws (2.18) for 2, its rounded mean of Figure 1(b). But that mean counts "
            "alleles with one lineage, and (2.18) is about lineages with one descendant, which are "
            "far fewer. Given the data there is most likely none to find again. The values given 2 "
            "use the corrected (2.18): see `kingman show 2.18`."};
  add_prediction(part, "families-rediscovered", "0:2", "families", Inferred::families_rediscovered);
  return part;
}

void PaperReproduction::write_rows(RowSink& sink) const {
  constexpr auto kNumber = Column::Kind::number;
  sink.begin({{"part"}, {"item"}, {"paper", kNumber}, {"value", kNumber}, {"reason"}});
  Rows rows;
  for (const Part& part : parts_) {
    for (const Item& item : part.items) {
      const bool differs = !item.paper.empty() && item.paper != item.ours;
      rows.add({part.title, item.name, item.paper, item.ours, differs ? part.reason : ""});
    }
  }
  sink.write(rows);
  sink.end();
}

std::string PaperReproduction::report_text() const {
  std::string text = paragraph(
      "Section 3 of Favaro, Feng and Jenkins, \"Bayesian nonparametric analysis of Kingman's "
      "coalescent\" (the preprint), from the Xdh counts of Singh, Lewontin and Felton (1976).");
  for (const Part& part : parts_) {
    TextTable table{{"", "paper", "kingman"}};
    for (const Item& item : part.items) {
      table.push_back({item.name, item.paper, plain_decimal(item.ours)});
    }
    text += "\n" + part.title + "\n" + aligned(table) + paragraph(part.reason);
  }
  return text;
}

Figure PaperReproduction::figure() const {
  const auto curves = [](std::string title) {
    Panel panel{std::move(title), "more genes sampled", "probability"};
    for (const char* outcome : {"none", "one", "two"}) {
      panel.series.push_back({outcome, Series::Style::line_and_points});
    }
    return panel;
  };
  const auto given_two = [&](std::string title, const Table& table) {
    Panel panel = curves(std::move(title));
    for (std::size_t row = 0; row < table.row_count(); ++row) {
      panel.series[row % kOutcomesShown].points.emplace_back(
          plotted_number(table.cell(row, "extra")), plotted_number(table.cell(row, "value")));
    }
    return panel;
  };
  const auto given_data = [&](std::string title, Inferred quantity) {
    Panel panel = curves(std::move(title));
    for (const LawSummary& summary : fly_.analyses.front().laws) {
      for (Count x = 0; x < kOutcomesShown && summary.quantity == quantity; ++x) {
        panel.series[x].points.emplace_back(*summary.extra, plotted_number(chance_of(summary, x)));
      }
    }
    return panel;
  };
  return {"The ancestry of 146 fruit flies at t = 0.34, with theta = 9.48",
          {simulation_panel(law(Inferred::lineages), "1(a) lineages"),
           given_two("2(a) new lineages, given 2 (as in the paper)",
                     plug_in("lineages-predictive", "2:4", kExtras)),
           given_data("2(a) new lineages, given the data", Inferred::new_lineages),
           simulation_panel(law(Inferred::ancestral_alleles_l), "1(b) alleles with one lineage"),
           given_two("2(b) rediscovered, given 2 (as in the paper)",
                     plug_in("families-rediscovered", "0:2", kExtras)),
           given_data("2(b) rediscovered, given the data", Inferred::families_rediscovered)},
          3};
}

}  // namespace kingman
