#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "topoforge/types.hpp"

namespace topoforge {

/// Runs `body` with every loop below limited to `threads` threads; 0 means all usable cores.
void run_with_threads(std::size_t threads, const std::function<void()>& body);

std::size_t thread_count();

/// The calling thread's number, below thread_count(). A loop body may use it to index per-thread
/// scratch space, provided that it starts no nested loop.
std::size_t thread_index();

/// Calls `body` for each index below `count`, in any order. Loops may nest.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

/// Calls `body(begin, end)` for consecutive ranges of `chunk_size` indices.
template <class Body>
void parallel_chunks(std::size_t count, std::size_t chunk_size, const Body& body) {
  parallel_for(divide_up(count, chunk_size), [&](std::size_t chunk) {
    body(chunk * chunk_size, std::min(count, (chunk + 1) * chunk_size));
  });
}

/// Adds up `body(begin, end)` in chunk order, so that rounding does not depend on the threads.
template <class Body>
auto parallel_sum(std::size_t count, std::size_t chunk_size, const Body& body) {
  using Sum = decltype(body(count, count));
  std::vector<Sum> parts(divide_up(count, chunk_size));
  parallel_chunks(count, chunk_size, [&](std::size_t begin, std::size_t end) {
    parts[begin / chunk_size] = body(begin, end);
  });
  Sum total{};
  for (const Sum& part : parts) total += part;
  return total;
}

/// The stages of a stream of work items. Each gets the item's slot: an index that no other item
/// in flight has, for the buffers that carry the item from stage to stage.
struct Pipeline {
  std::size_t slots = 1;
  std::function<bool(std::size_t)> start;   ///< One at a time; false ends the stream.
  std::function<void(std::size_t)> work;    ///< In parallel.
  std::function<void(std::size_t)> finish;  ///< One at a time, in the order started.
};

/// Runs the stream to its end. If several items throw, the exception of the earliest is rethrown.
void run_pipeline(const Pipeline& pipeline);

/// Calls `produce(index)` in parallel and `consume(index, result)` in index order, holding at
/// most `in_flight` results at a time.
template <class Produce, class Consume>
void parallel_in_order(std::size_t count, std::size_t in_flight, const Produce& produce,
                       const Consume& consume) {
  if (count == 0) return;
  struct Item {
    std::size_t index = 0;
    std::optional<decltype(produce(count))> result;
  };
  std::vector<Item> items(std::min(count, in_flight));
  std::size_t next = 0;
  run_pipeline({.slots = items.size(),
                .start = [&](std::size_t slot) { return (items[slot].index = next++) < count; },
                .work = [&](std::size_t slot) { items[slot].result = produce(items[slot].index); },
                .finish =
                    [&](std::size_t slot) {
                      consume(items[slot].index, std::move(*items[slot].result));
                      items[slot].result.reset();
                    }});
}

}  // namespace topoforge
