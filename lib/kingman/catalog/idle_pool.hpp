#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace kingman {

/// Objects that one thread uses at a time, kept between uses for what they have cached.
/// Threads may share the pool.
template <class T>
class IdlePool {
 public:
  /// The one that was given back last, or null.
  std::unique_ptr<T> take() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return nullptr;
    std::unique_ptr<T> object = std::move(idle_.back());
    idle_.pop_back();
    return object;
  }

  void give_back(std::unique_ptr<T> object) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(object));
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> idle_;
};

}  // namespace kingman
