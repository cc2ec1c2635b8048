#include "kingman/tables/table.hpp"

#include <fmt/format.h>

#include <array>

#include "kingman/catalog/parallel.hpp"
#include "kingman/tables/hazards.hpp"
#include "kingman/tables/regime.hpp"

namespace kingman {
namespace {

const std::array kRoundings = {Rounding::digits(kTableDigits), Rounding::binary64()};

/// The outcomes of one block at one parameter point.
struct Group {
  const Spec::Block* block;
  Stat stat;
  Parameters parameters;
  std::vector<Outcomes> outcomes;
};

std::vector<Group> groups_of(const Spec& spec) {
  std::vector<Group> groups;
  for (const Spec::Block& block : spec.blocks) {
    naming_errors(block.location, [&] {
      const Stat stat = stat_of(*spec.entry, block.flags);
      try {
        for_each_item(*spec.entry, block.flags, [&](GridItem item) {
          const bool continues = !groups.empty() && groups.back().block == &block &&
                                 groups.back().parameters == item.parameters &&
                                 groups.back().outcomes.size() < 64;
          if (!continues) groups.push_back({&block, stat, std::move(item.parameters)});
          groups.back().outcomes.push_back(std::move(item.xs));
        });
      } catch (const RelationError& error) {  // of every point, so it is the block's fault
        throw InputError(error.what());
      }
    });
  }
  return groups;
}

class RowMaker {
 public:
  RowMaker(const Entry& entry, const std::vector<Group>& groups, Confirmation confirmation)
      : entry_(entry),
        confirms_(confirmation == Confirmation::by_second_method),
        parameters_(parameters_of(entry, entry.stats())) {
    std::erase_if(parameters_, [&](const ParameterInfo* parameter) {
      return std::none_of(groups.begin(), groups.end(),
                          [&](const Group& group) { return parameter->is_set(group.parameters); });
    });
    has_x_ = std::any_of(groups.begin(), groups.end(),
                         [](const Group& group) { return takes_outcome(group.stat); });
    if (confirms_ && entry.twin == nullptr && (entry.model == nullptr || entry.exact == nullptr)) {
      throw LimitError(fmt::format("{} has no second method to confirm a table", entry.name));
    }
  }

  std::vector<Column> columns() const {
    using enum Column::Kind;
    std::vector<Column> columns = key_columns(parameters_, has_x_);
    columns.insert(columns.end(), {{"value", number}, {"hex", number}, {"regime"}, {"flags"}});
    return columns;
  }

  Rows rows(const Group& group) const {
    Rows rows;
    const Evaluator fast(entry_, group.stat, group.parameters);
    const Evaluator twin(entry_, group.stat, group.parameters, Route::twin);
    naming_errors(place(group), [&] {
      for (const Outcomes& xs : group.outcomes) {
        const std::vector<Rounded> values = fast.round(xs, kRoundings);
        if (confirms_) confirm(group, xs, values, twin);
        add_rows(rows, group, fast, xs, values);
      }
    });
    return rows;
  }

 private:
  std::string place(const Group& group) const {
    std::string text = group.block->location + ", at";
    for (const ParameterInfo* parameter : parameters_) {
      if (parameter->is_set(group.parameters))
        text += fmt::format(" --{} {}", parameter->name, parameter->text(group.parameters));
    }
    return text;
  }

  void confirm(const Group& group, const Outcomes& xs, const std::vector<Rounded>& values,
               const Evaluator& twin) const {
    std::vector<Rounded> second;
    naming_errors("the second method cannot confirm it",
                  [&] { second = twin.round(xs, kRoundings); });
    const auto differing = std::mismatch(values.begin(), values.end(), second.begin()).first;
    if (differing == values.end()) return;
    const auto row = static_cast<std::size_t>(differing - values.begin()) / 2;
    throw DisagreementError(fmt::format("{}{}{}: the two methods disagree, with {} and {}",
                                        place(group), xs.index() == 0 ? "" : " --x ",
                                        outcome_text(xs, row), values[2 * row].text,
                                        second[2 * row].text));
  }

  void add_rows(Rows& rows, const Group& group, const Evaluator& fast, const Outcomes& xs,
                const std::vector<Rounded>& values) const {
    std::vector<Rounded> decimals;
    std::vector<double> doubles;
    for (std::size_t index = 0; index < values.size(); index += 2) {
      decimals.push_back(values[index]);
      doubles.push_back(values[index + 1].binary64);
    }
    const std::vector<std::string> flags = hazards(entry_, group.stat, fast, xs, decimals, doubles);
    for (std::size_t row = 0; row < decimals.size(); ++row) {
      rows.add({entry_.name, stat_name(group.stat)});
      for (const ParameterInfo* parameter : parameters_)
        rows.add(parameter->text(group.parameters));
      if (has_x_) rows.add(outcome_text(xs, row));
      rows.add({decimals[row].text, hex_text(doubles[row]),
                Regime(group.parameters, group.stat, doubles[row]).name(), flags[row]});
    }
  }

  const Entry& entry_;
  bool confirms_;
  std::vector<const ParameterInfo*> parameters_;
  bool has_x_ = false;
};

}  // namespace

long derive_table(const Spec& spec, Confirmation confirmation, int threads, RowSink& sink) {
  const std::vector<Group> groups = groups_of(spec);
  const RowMaker maker(*spec.entry, groups, confirmation);
  const std::vector<Column> columns = maker.columns();
  sink.begin(columns);
  std::size_t cells = 0;
  run_in_order(threads, [&, next = groups.begin()]() mutable -> Job {
    if (next == groups.end()) return {};
    return [&, group = next++]() -> Delivery {
      return [&, rows = maker.rows(*group)] {
        cells += rows.cell_count();
        sink.write(rows);
      };
    };
  });
  sink.end();
  return static_cast<long>(cells / columns.size());
}

}  // namespace kingman
