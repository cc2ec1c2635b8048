#include <fmt/format.h>

#include "kingman/catalog/grid.hpp"
#include "kingman/error.hpp"
#include "kingman/number/interrupt.hpp"
#include "kingman/number/parse.hpp"

namespace kingman {
namespace {

/// Walks a request's grid, and cuts the outcomes at each point into blocks.
class ItemSource {
 public:
  ItemSource(Request request, Observer observer)
      : request_(std::move(request)), observer_(std::move(observer)), cursor_(*request_.grid) {}

  std::optional<GridItem> next() {
    while (!is_finished_) {
      if (auto xs = next_outcomes()) {
        if (observer_.progress) {
          observer_.progress((points_ - 1 + outcomes_done_ / outcome_count_) / size_);
        }
        return GridItem{parameters_, *std::move(xs)};
      }
      checkpoint();
      if (!cursor_.advance()) {
        finish();
      } else if (const std::string_view location = cursor_.location(); location.empty()) {
        enter_point();
      } else {
        naming_errors(location, [this] { enter_point(); });
      }
    }
    return std::nullopt;
  }

 private:
  bool is_discrete() const { return request_.entry->kind == Entry::Kind::discrete; }

  void enter_point() {
    ++points_;
    try {
      parameters_ = checked_parameters(*request_.entry, request_.stat, cursor_.parameters());
    } catch (const RelationError& error) {
      if (skipped_++ == 0) first_reason_ = error.what();
      return;
    }
    axis_ = cursor_.outcomes();
    run_ = 0;
    index_ = 0;
    outcomes_done_ = 0;
    if (axis_ == nullptr) {
      pending_ = takes_outcome(request_.stat) ? default_outcomes() : Range{0, 0};
    }
    outcome_count_ = axis_ != nullptr ? axis_->size() : static_cast<double>(pending_.size());
  }

  Range default_outcomes() {
    const Evaluator evaluator(*request_.entry, request_.stat, parameters_, request_.route);
    const long digits = std::max(request_.rounding.count, 1L);
    const Range xs = evaluator.default_outcomes(digits);
    if (xs != evaluator.support() && observer_.note && central_ranges_++ < kMaxRangeNotes) {
      observer_.note(fmt::format("x runs over {}:{}, which omits less than 1e-{} of the mass",
                                 xs.first, xs.last, digits));
    }
    return xs;
  }

  std::optional<Outcomes> next_outcomes() {
    if (pending_.empty()) {
      if (axis_ == nullptr) return std::nullopt;
      const Axis::Run& run = axis_->runs()[run_];
      const std::string text = run.at(index_);
      const Count taken = is_discrete() && run.step == 1 ? run.size : 1;
      index_ = (index_ + taken) % run.size;
      if (index_ == 0 && ++run_ == axis_->runs().size()) axis_ = nullptr;
      Outcomes first = parse_outcome(*request_.entry, text, request_.grid->inputs);
      if (!is_discrete()) {
        ++outcomes_done_;
        return first;
      }
      pending_ = {std::get<Range>(first).first, std::get<Range>(first).first + taken - 1};
    }
    const Range block = pending_.intersect({pending_.first, pending_.first + block_size() - 1});
    pending_.first = block.last + 1;
    outcomes_done_ += static_cast<double>(block.size());
    return takes_outcome(request_.stat) ? Outcomes(block) : Outcomes();
  }

  Count block_size() const {
    if (request_.exact) return request_.stat == Stat::pmf ? 16 : 1024;
    return std::clamp(4096L * 70 / request_.rounding.first_precision(), 256L, 4096L);
  }

  void finish() {
    is_finished_ = true;
    if (static_cast<double>(skipped_) == points_) {
      throw RelationError(skipped_ == 1 ? first_reason_
                                        : "no point of the grid is valid: " + first_reason_);
    }
    if (!observer_.note) return;
    if (central_ranges_ > kMaxRangeNotes) {
      observer_.note(fmt::format("x runs over such a central range at {} more points",
                                 central_ranges_ - kMaxRangeNotes));
    }
    if (skipped_ > 0) {
      observer_.note(fmt::format("skipped {} of {:.0f} grid points, the first because {}", skipped_,
                                 points_, first_reason_));
    }
  }

  static constexpr long kMaxRangeNotes = 10;

  Request request_;
  Observer observer_;
  Grid::Cursor cursor_;
  double size_ = request_.grid->size();
  bool is_finished_ = false;

  Parameters parameters_;
  const Axis* axis_ = nullptr;  // null once its runs are used up
  std::size_t run_ = 0;
  Count index_ = 0;
  Range pending_;

  double points_ = 0;
  double outcomes_done_ = 0;
  double outcome_count_ = 1;
  long skipped_ = 0;
  long central_ranges_ = 0;
  std::string first_reason_;
};

}  // namespace

Outcomes parse_outcome(const Entry& entry, std::string_view text, Inputs inputs) {
  Outcomes xs;
  naming_errors("x", [&] {
    if (entry.kind == Entry::Kind::discrete) {
      const Count x = parse_count(text);
      require_within_limit(std::abs(x) <= kMaxOutcome, "it is past the limit of 1e13");
      xs = Range{x, x};
    } else {
      Point& point = xs.emplace<Point>();
      for (const std::string_view piece : split_list(text))
        point.push_back(parse_real(piece, inputs));
    }
  });
  return xs;
}

std::function<std::optional<GridItem>()> grid_items(const Request& request,
                                                    const Observer& observer) {
  return [source = std::make_shared<ItemSource>(request, observer)] { return source->next(); };
}

}  // namespace kingman
