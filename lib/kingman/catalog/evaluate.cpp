#include <chrono>
#include <utility>

#include "kingman/catalog/idle_pool.hpp"
#include "kingman/catalog/parallel.hpp"
#include "kingman/catalog/request.hpp"
#include "kingman/number/interrupt.hpp"

namespace kingman {
namespace {

using Kind = Column::Kind;
using Clock = std::chrono::steady_clock;

bool is_same_law(const Parameters& first, Parameters second) {
  second.order = first.order;
  second.p = first.p;
  second.level = first.level;
  return first == second;
}

/// Turns grid items into rows. Threads may share it.
class RowMaker {
 public:
  explicit RowMaker(const Request& request)
      : request_(request), parameters_(parameter_columns(request)), roundings_{request.rounding} {
    if (request.enclosure) {
      roundings_.push_back(request.rounding.toward(Rounding::Direction::down));
      roundings_.push_back(request.rounding.toward(Rounding::Direction::up));
    }
  }

  std::vector<Column> columns() const {
    std::vector<Column> columns = key_columns(parameters_, takes_outcome(request_.stat));
    columns.push_back({"value", request_.exact ? Kind::expression : Kind::number});
    if (is_binary64()) columns.push_back({"hex", Kind::number});
    if (request_.enclosure) {
      columns.push_back({"value_lo", Kind::number});
      columns.push_back({"value_hi", Kind::number});
    }
    return columns;
  }

  Rows rows(const std::vector<GridItem>& items) const {
    Rows rows;
    std::unique_ptr<Evaluator> evaluator = idle_.take();
    Rows shared_cells;
    for (const GridItem& item : items) {
      checkpoint();
      if (shared_cells.cell_count() == 0 || evaluator->parameters() != item.parameters) {
        auto next = std::make_unique<Evaluator>(*request_.entry, request_.stat, item.parameters,
                                                request_.route);
        if (evaluator && is_same_law(evaluator->parameters(), item.parameters)) {
          next->take_law_of(*evaluator);
        }
        evaluator = std::move(next);
        shared_cells = {};
        shared_cells.add({request_.entry->name, stat_name(request_.stat)});
        for (const ParameterInfo* parameter : parameters_) {
          shared_cells.add(parameter->text(item.parameters));
        }
      }
      add_rows(rows, *evaluator, item.xs, shared_cells);
    }
    idle_.give_back(std::move(evaluator));
    return rows;
  }

 private:
  bool is_binary64() const { return request_.rounding.unit == Rounding::Unit::binary64; }

  void add_rows(Rows& rows, const Evaluator& evaluator, const Outcomes& xs,
                const Rows& shared_cells) const {
    const auto start_row = [&](std::size_t index) {
      for (std::size_t cell = 0; cell < shared_cells.cell_count(); ++cell)
        rows.add(shared_cells[cell]);
      if (xs.index() != 0) rows.add(outcome_text(xs, index));
    };
    if (request_.exact) {
      std::size_t index = 0;
      for (const ExactForm& form : evaluator.exact(xs)) {
        start_row(index++);
        rows.add(expression(form, evaluator.time_symbol(), request_.notation));
      }
      return;
    }
    const std::vector<Rounded> values = evaluator.round(xs, roundings_);
    for (std::size_t index = 0; index < values.size(); ++index) {
      const bool is_nearest = index % roundings_.size() == 0;
      if (is_nearest) start_row(index / roundings_.size());
      if (!is_binary64()) {
        rows.add(values[index].text);
        continue;
      }
      rows.add(shortest_text(values[index].binary64));
      if (is_nearest) rows.add(hex_text(values[index].binary64));
    }
  }

  const Request& request_;
  std::vector<const ParameterInfo*> parameters_;
  std::vector<Rounding> roundings_;
  /// Earlier jobs' last evaluators, whose laws may have cached what the next job needs.
  mutable IdlePool<Evaluator> idle_;
};

}  // namespace

void evaluate(const Request& request, RowSink& sink, const Observer& observer) {
  if (observer.note) std::for_each(request.notes.begin(), request.notes.end(), observer.note);
  const RowMaker maker(request);
  double share = 0;
  const auto next_item = grid_items(request, {observer.note, [&](double now) { share = now; }});

  // Cheap items are gathered into jobs of about a millisecond; the rows do not depend on that.
  Count rows_per_job = 1;
  bool has_begun = false;
  run_in_order(request.threads, [&]() -> Job {
    auto items = std::make_shared<std::vector<GridItem>>();
    Count size = 0;
    while (size < rows_per_job) {
      std::optional<GridItem> item = next_item();
      if (!item) break;
      const auto* range = std::get_if<Range>(&item->xs);
      size += range != nullptr ? range->size() : 1;
      items->push_back(*std::move(item));
    }
    if (items->empty()) return {};
    return [&, items, size, done = share]() -> Delivery {
      const auto start = Clock::now();
      auto rows = std::make_shared<Rows>(maker.rows(*items));
      const bool was_quick = Clock::now() - start < std::chrono::milliseconds(1);
      return [&, rows, size, done, was_quick] {
        rows_per_job = std::clamp(was_quick ? 2 * size : size * 3 / 4, 1L, 4096L);
        if (!std::exchange(has_begun, true)) sink.begin(maker.columns());
        sink.write(*rows);
        if (observer.progress) observer.progress(done);
      };
    };
  });
  sink.end();
}

}  // namespace kingman
