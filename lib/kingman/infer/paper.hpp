#pragma once

#include "kingman/infer/infer.hpp"

namespace kingman {

/// Section 3 of the paper worked out again from its data, beside what the preprint says.
class PaperReproduction {
 public:
  /// Does the work, with values to so many significant digits.
  explicit PaperReproduction(long digits);

  /// The columns are part, item, paper, value and reason.
  void write_rows(RowSink& sink) const;
  std::string report_text() const;
  /// Figures 1 and 2 by the paper's methods, and what ours give in their place.
  Figure figure() const;

 private:
  struct Item {
    std::string name;
    std::string paper;  ///< empty where the preprint prints no number
    std::string ours;
  };
  struct Part {
    std::string title;
    std::vector<Item> items;
    std::string reason;
  };

  const LawSummary& law(Inferred quantity, std::optional<Count> extra = {}) const;
  Table plug_in(std::string_view quantity, const std::string& xs, const std::string& extras) const;
  /// Adds a law given 2 of what is `known`, and the same law given the data.
  void add_prediction(Part& part, std::string_view quantity, const std::string& xs,
                      std::string_view known, Inferred inferred) const;
  Part data_part() const;
  Part lineages_part() const;
  Part alleles_part() const;
  Part discovery_part() const;
  Part rediscovery_part() const;

  std::string digits_;
  SampleAnalysis fly_;
  std::vector<Part> parts_;
};

}  // namespace kingman
