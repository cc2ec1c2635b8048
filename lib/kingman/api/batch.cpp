#include "kingman/api/batch.hpp"

#include <chrono>
#include <cmath>

#include "kingman/catalog/parallel.hpp"
#include "kingman/number/interrupt.hpp"
#include "kingman/number/parse.hpp"

namespace kingman {
namespace {

/// No law has mass below 0, so this stands for every outcome off the support.
constexpr Count kNowhere = -1;
/// Stands for x = +∞, where the cdf is the sf at kNowhere and the sf is the cdf there.
constexpr Count kBeyond = -2;
constexpr Count kLongestRun = 1024;
/// Outcomes up to this far apart are cheaper as one run than as two.
constexpr Count kWidestStep = 8;
/// Starting threads and filling their caches costs a fraction of this.
constexpr std::chrono::milliseconds kWorthThreads(2);

bool is_tail(Stat stat) { return stat == Stat::cdf || stat == Stat::sf; }

/// +1 or -1 for an infinite number, else 0.
int infinite_sign(const Number& x) {
  if (const auto* real = std::get_if<double>(&x.content())) {
    return !std::isinf(*real) ? 0 : *real > 0 ? 1 : -1;
  }
  const auto* text = std::get_if<std::string>(&x.content());
  if (text == nullptr) return 0;
  const bool is_negative = text->starts_with('-');
  return !spells_infinity(text->substr(is_negative ? 1 : 0)) ? 0 : is_negative ? -1 : 1;
}

/// The whole number at which a discrete law's statistic is what it is at x.
Count discrete_outcome(const Entry& entry, Stat stat, const Number& x) {
  const auto* whole = std::get_if<long>(&x.content());
  if (whole != nullptr && *whole >= 0 && *whole <= kMaxOutcome) return *whole;
  const auto* real = std::get_if<double>(&x.content());
  if (real != nullptr && *real >= 0 && *real <= kMaxOutcome) {
    const auto floor = static_cast<Count>(*real);
    return is_tail(stat) || static_cast<double>(floor) == *real ? floor : kNowhere;
  }
  if (const int sign = infinite_sign(x)) return sign > 0 && is_tail(stat) ? kBeyond : kNowhere;
  Rational value;
  naming_errors("x", [&] { value = parse_rational(flag_text("x", x)); });
  if (value < 0 || !(is_tail(stat) || value.is_integer())) return kNowhere;
  return std::get<Range>(parse_outcome(entry, value.floor().str())).first;
}

/// One call of an evaluator.
struct Task {
  const Instance* instance;
  const Number* point;  ///< null for a run
  Range run;
  std::size_t place;  ///< of its first point among all that are computed
};

/// The tasks of a batch, and where each point's results will be.
class Plan {
 public:
  Plan(const Batch& batch, Count widest_step) : batch_(batch), widest_step_(widest_step) {
    if (batch.points.empty()) return;
    places.reserve(batch.points.size());
    const std::size_t share = batch.points.size() / batch.instances.size();
    for (const auto& instance : batch.instances) {
      checkpoint();
      const auto points = batch.points.subspan(places.size(), share);
      if (instance->entry().kind == Entry::Kind::discrete && takes_outcome(batch.stat)) {
        add_runs(*instance, points);
        continue;
      }
      for (const Number& point : points) {
        places.push_back(size);
        tasks.push_back({instance.get(), &point, {}, size++});
      }
    }
  }

  std::vector<Task> tasks;
  std::vector<std::size_t> places;
  std::size_t size = 0;

 private:
  void add_runs(const Instance& instance, std::span<const Number> points) {
    std::vector<Count> xs;
    xs.reserve(points.size());
    for (const Number& x : points) xs.push_back(discrete_outcome(instance.entry(), batch_.stat, x));
    std::vector<Count> sorted = xs;
    if (!std::ranges::is_sorted(sorted)) std::ranges::sort(sorted);

    const auto first_task = std::ssize(tasks);
    for (const Count x : sorted) {
      Range* run = std::ssize(tasks) > first_task ? &tasks.back().run : nullptr;
      if (run != nullptr && x == run->last) continue;
      if (run != nullptr && run->first >= 0 && x - run->last <= widest_step_ &&
          x - run->first < kLongestRun) {
        size += x - std::exchange(run->last, x);
      } else {
        tasks.push_back({&instance, nullptr, {x, x}, size++});
      }
    }
    for (const Count x : xs) {
      const auto task = std::partition_point(tasks.begin() + first_task, tasks.end(),
                                             [x](const Task& other) { return other.run.last < x; });
      places.push_back(task->place + (x - task->run.first));
    }
  }

  const Batch& batch_;
  Count widest_step_;
};

/// What to ask of an evaluator for a task.
std::pair<Stat, Outcomes> question(Stat stat, const Task& task) {
  const Stat at_infinity = stat == Stat::cdf ? Stat::sf : stat == Stat::sf ? Stat::cdf : stat;
  if (task.point == nullptr) {
    if (task.run.first == kBeyond) return {at_infinity, Range{kNowhere, kNowhere}};
    return {stat, task.run};
  }
  if (!takes_outcome(stat)) return {stat, {}};
  if (const int sign = infinite_sign(*task.point)) {
    return {sign > 0 ? at_infinity : stat, Point{kNowhere}};
  }
  const Entry& entry = task.instance->entry();
  if (entry.kind == Entry::Kind::number) return {stat, {}};  // the evaluator refuses the statistic
  return {stat, parse_outcome(entry, flag_text("x", *task.point))};
}

/// Runs tasks on one thread, with one evaluator for as long as it serves.
class Worker {
 public:
  explicit Worker(const Batch& batch) : batch_(batch) {}

  template <class Compute>
  void run(const Task& task, Compute compute) {
    checkpoint();
    const auto [stat, xs] = question(batch_.stat, task);
    if (task.instance != instance_) evaluator_.reset();
    if (!evaluator_ || stat != stat_ || !stat_parameter(stat).empty()) {
      evaluator_ = task.instance->borrow(stat, task.point != nullptr ? *task.point : Number(),
                                         std::move(evaluator_));
      instance_ = task.instance;
      stat_ = stat;
    }
    compute(*evaluator_, xs, task.place);
  }

  /// An evaluator that has thrown is not kept, and nor are those of many instances.
  void finish() {
    if (evaluator_ && batch_.instances.size() == 1) {
      instance_->give_back(std::move(evaluator_));
    }
  }

 private:
  const Batch& batch_;
  const Instance* instance_ = nullptr;
  Stat stat_ = Stat::value;
  std::unique_ptr<Evaluator> evaluator_;
};

/// Starts on the calling thread, whose pace then sets the size of the other threads' jobs.
template <class Compute>
void run_tasks(const Batch& batch, std::span<const Task> tasks, Compute compute) {
  using Clock = std::chrono::steady_clock;
  if (tasks.empty()) return;
  const int threads = tasks.front().instance->threads();
  const auto deadline = Clock::now() + kWorthThreads;
  std::size_t done = 0;
  Worker first(batch);
  do {
    first.run(tasks[done++], compute);
  } while (done < tasks.size() && (threads == 1 || Clock::now() < deadline));
  first.finish();
  if (done == tasks.size()) return;

  const std::size_t per_job = (done + 1) / 2;
  run_in_order(threads, [&]() -> Job {
    const auto part = tasks.subspan(done, std::min(per_job, tasks.size() - done));
    if (part.empty()) return {};
    done += part.size();
    return [&, part]() -> Delivery {
      Worker worker(batch);
      for (const Task& task : part) worker.run(task, compute);
      worker.finish();
      return {};
    };
  });
}

/// compute(evaluator, xs, out) writes `per_value` results for each value.
template <class Result, class Compute>
std::vector<Result> collect(const Batch& batch, std::size_t per_value, Count widest_step,
                            Compute compute) {
  const Plan plan(batch, widest_step);
  const std::size_t width = per_value * (gives_two_ends(batch.stat) ? 2 : 1);
  std::vector<Result> computed(plan.size * width);
  run_tasks(batch, plan.tasks,
            [&](const Evaluator& evaluator, const Outcomes& xs, std::size_t place) {
              compute(evaluator, xs, &computed[place * width]);
            });
  std::vector<Result> results;
  results.reserve(plan.places.size() * width);
  for (const std::size_t place : plan.places) {
    std::copy_n(&computed[place * width], width, std::back_inserter(results));
  }
  return results;
}

template <class Result>
std::vector<Result> rounded(const Batch& batch, std::span<const Rounding> roundings,
                            Result Rounded::* part) {
  return collect<Result>(batch, roundings.size(), kWidestStep,
                         [&](const Evaluator& evaluator, const Outcomes& xs, Result* out) {
                           for (Rounded& value : evaluator.round(xs, roundings)) {
                             *out++ = std::move(value.*part);
                           }
                         });
}

}  // namespace

std::vector<double> Batch::doubles(std::span<const Rounding> roundings) const {
  return rounded(*this, roundings, &Rounded::binary64);
}

std::vector<std::string> Batch::texts(std::span<const Rounding> roundings) const {
  return rounded(*this, roundings, &Rounded::text);
}

std::vector<std::string> Batch::expressions() const {
  return collect<std::string>(*this, 1, 1,
                              [](const Evaluator& evaluator, const Outcomes& xs, std::string* out) {
                                for (const ExactForm& form : evaluator.exact(xs)) {
                                  *out++ = expression(form, evaluator.time_symbol());
                                }
                              });
}

Rounding checked_digits(const Number& count) {
  Flags flags{{"digits", flag_text("order", count)}};
  return Rounding::digits(*take_count(flags, "digits", 1, kMaxDigits));
}

std::vector<Rounding> directed(const Rounding& rounding, bool is_enclosure) {
  if (!is_enclosure) return {rounding};
  return {rounding.toward(Rounding::Direction::down), rounding.toward(Rounding::Direction::up)};
}

}  // namespace kingman
