#include "kingman/catalog/parallel.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "kingman/error.hpp"
#include "kingman/number/flint.hpp"
#include "kingman/number/interrupt.hpp"

namespace kingman {
namespace {

/// Unwinds a job whose result is no longer wanted.
struct Abandoned : std::exception {};

/// A queue of jobs that workers take in order and the owner collects in order.
class Pool {
 public:
  explicit Pool(int threads) : most_workers_(threads) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() {
    {
      const std::lock_guard lock(mutex_);
      is_stopping_ = true;
    }
    job_added_.notify_all();
    for (std::thread& worker : workers_) worker.join();
  }

  /// Only the owner changes the queue's length.
  std::size_t size() const { return slots_.size(); }

  void add(Job job) {
    {
      const std::lock_guard lock(mutex_);
      slots_.push_back({std::move(job)});
    }
    job_added_.notify_one();
    try {
      if (workers_.size() < most_workers_) workers_.emplace_back([this] { work(); });
    } catch (const std::system_error& error) {
      throw LimitError(std::string("cannot start a thread, so ask for fewer: ") + error.what());
    }
  }

  Delivery collect() {
    std::unique_lock lock(mutex_);
    while (!job_done_.wait_for(lock, std::chrono::milliseconds(20),
                               [this] { return slots_.front().is_done; })) {
      lock.unlock();
      checkpoint();
      lock.lock();
    }
    Delivery delivery = std::move(slots_.front().delivery);
    slots_.pop_front();
    --taken_;
    return delivery;
  }

 private:
  struct Slot {
    Job job;
    Delivery delivery;
    bool is_done = false;
  };

  void work() {
    const CheckpointScope scope([this] {
      if (is_stopping_.load(std::memory_order_relaxed)) throw Abandoned();
    });
    std::unique_lock lock(mutex_);
    while (true) {
      job_added_.wait(lock, [this] { return is_stopping_ || taken_ < slots_.size(); });
      if (is_stopping_) break;
      Slot& slot = slots_[taken_++];
      lock.unlock();
      slot.delivery = guarded(slot.job);
      lock.lock();
      slot.is_done = true;
      job_done_.notify_one();
    }
    lock.unlock();
    flint_cleanup();
  }

  /// An exception becomes the job's delivery, and so surfaces in its turn.
  static Delivery guarded(const Job& job) {
    try {
      return job();
    } catch (...) {
      return [error = std::current_exception()] { std::rethrow_exception(error); };
    }
  }

  std::size_t most_workers_;
  std::vector<std::thread> workers_;
  std::mutex mutex_;
  std::condition_variable job_added_;
  std::condition_variable job_done_;
  std::deque<Slot> slots_;
  std::size_t taken_ = 0;
  std::atomic<bool> is_stopping_ = false;
};

/// next(), with its exception turned into the last job.
class Source {
 public:
  explicit Source(const std::function<Job()>& next) : next_(next) {}

  Job operator()() {
    if (is_spent_) return {};
    try {
      Job job = next_();
      is_spent_ = !job;
      return job;
    } catch (const Error&) {
      is_spent_ = true;
      return [error = std::current_exception()]() -> Delivery { std::rethrow_exception(error); };
    }
  }

 private:
  const std::function<Job()>& next_;
  bool is_spent_ = false;
};

void deliver(const Delivery& delivery) {
  if (delivery) delivery();
  checkpoint();
}

}  // namespace

void run_in_order(int threads, const std::function<Job()>& next) {
  // Threads far beyond the cores gain nothing, and each takes address space for a stack and a heap.
  const int cores = std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
  threads = threads <= 0 ? cores : std::min(threads, 2 * cores + 2);
  Source source(next);
  Job first = source();
  Job second = threads > 1 ? source() : Job();
  if (!second) {
    for (; first; first = source()) deliver(first());
    return;
  }
  Pool pool(threads);
  pool.add(std::move(first));
  pool.add(std::move(second));
  while (pool.size() > 0) {
    while (std::ssize(pool) < 4L * threads) {
      Job job = source();
      if (!job) break;
      pool.add(std::move(job));
    }
    deliver(pool.collect());
  }
}

}  // namespace kingman
