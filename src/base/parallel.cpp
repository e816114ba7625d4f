#include "base/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <exception>

namespace topoforge {

void run_with_threads(std::size_t threads, const std::function<void()>& body) {
  if (threads == 0) return body();
  // Without this, TBB would give the arena no more threads than there are cores.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(static_cast<int>(threads)).execute(body);
}

std::size_t thread_count() {
  return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
}

std::size_t thread_index() {
  return static_cast<std::size_t>(std::max(0, tbb::this_task_arena::current_thread_index()));
}

// Both loops below run in isolation. Otherwise a thread that waits for an inner loop could steal an
// item of an outer one, and so hold the memory of two items and delay the first.

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  if (count == 0) return;
  if (count == 1) return body(0);
  tbb::this_task_arena::isolate([&] {
    // With the default context, an exception in an outer loop would cancel this one, which would
    // then return normally with its work half done.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(std::size_t{0}, count, body, context);
  });
}

void run_pipeline(const Pipeline& pipeline) {
  if (pipeline.slots == 1) {
    while (pipeline.start(0)) {
      pipeline.work(0);
      pipeline.finish(0);
    }
    return;
  }
  std::vector<std::exception_ptr> failures(pipeline.slots);
  std::size_t started = 0;
  std::atomic<bool> failed = false;
  const auto start = [&](tbb::flow_control& control) {
    const std::size_t slot = started++ % pipeline.slots;
    try {
      if (failed || !pipeline.start(slot)) control.stop();
    } catch (...) {
      failures[slot] = std::current_exception();
      failed = true;
    }
    return slot;
  };
  const auto work = [&](std::size_t slot) {
    try {
      if (!failures[slot]) pipeline.work(slot);
    } catch (...) {
      failures[slot] = std::current_exception();
    }
    return slot;
  };
  // TBB leaks the items in flight when a stage throws, so the stream is drained instead.
  std::exception_ptr first_failure;
  const auto finish = [&](std::size_t slot) {
    if (first_failure) return;
    try {
      if (failures[slot]) std::rethrow_exception(failures[slot]);
      pipeline.finish(slot);
    } catch (...) {
      first_failure = std::current_exception();
      failed = true;
    }
  };
  tbb::this_task_arena::isolate([&] {
    using tbb::filter_mode;
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_pipeline(
        pipeline.slots,
        tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, start) &
            tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, work) &
            tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, finish),
        context);
  });
  if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace topoforge
