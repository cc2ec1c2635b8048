#pragma once

#include <cstdint>

#include "kingman/api/number.hpp"
#include "kingman/catalog/idle_pool.hpp"
#include "kingman/catalog/request.hpp"
#include "kingman/law/sampler.hpp"

namespace kingman {

/// Whether the flag is a parameter that is a whole number, or a vector of them.
bool takes_whole_numbers(std::string_view flag);

/// The number as the value of this flag, which reads it back exactly; "" if it is not given.
std::string flag_text(std::string_view flag, const Number& number);

/// Frees FLINT's caches when the calling thread ends. For threads that the library did not start.
void clean_up_at_thread_exit();

/// A quantity at one checked parameter point, beneath the C++ and Python interfaces.
/// Threads may share it.
class Instance {
 public:
  /// Reads one value for each parameter, the flags of convert_units(), as-printed and threads.
  Instance(std::string_view quantity, Flags flags);

  const Entry& entry() const { return *entry_; }
  int threads() const { return threads_; }
  /// The numbers in one outcome: K for a law on the simplex, else 1.
  std::size_t outcome_size() const { return parameters_.x0 ? parameters_.x0->size() : 1; }

  /// An evaluator for the caller alone. `setting` is the statistic's order, p or level, if any.
  /// It has the law of `used`, an earlier one of this instance, or else of one that was given back.
  std::unique_ptr<Evaluator> borrow(Stat stat, const Number& setting = {},
                                    std::unique_ptr<Evaluator> used = nullptr) const;
  /// Keeps what the evaluator's law has cached for a later borrow().
  void give_back(std::unique_ptr<Evaluator> evaluator) const;

  /// These need a discrete law.
  Range support() const;
  void draw(std::span<Count> variates, std::uint64_t seed) const;

 private:
  const Entry* entry_;
  Parameters parameters_;
  Route route_ = Route::fast;
  int threads_ = 0;

  mutable IdlePool<Evaluator> evaluators_;
  mutable IdlePool<Sampler> samplers_;
};

}  // namespace kingman
