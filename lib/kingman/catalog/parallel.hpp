#pragma once

#include <functional>

namespace kingman {

/// The cheap end of a job, which runs on the calling thread.
using Delivery = std::function<void()>;
/// The costly part of a job, which runs on any thread.
using Job = std::function<Delivery()>;

/// Runs the jobs that next() gives, until it gives an empty one, on up to `threads` threads (0 for
/// all cores). next() and the deliveries run on the calling thread, the deliveries in the jobs'
/// order. Only a few jobs are under way at a time, so memory stays flat. The first exception in
/// that order stops the rest and is rethrown, and so is one from the calling thread's checkpoint().
void run_in_order(int threads, const std::function<Job()>& next);

}  // namespace kingman
