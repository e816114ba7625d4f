#include "base/parallel.hpp"

#include <numeric>
#include <stdexcept>

#include "base/groups.hpp"
#include "base/random.hpp"
#include "support/catch.hpp"

namespace topoforge::test {

TEST_CASE("a thread count above the cores is honoured") {
  run_with_threads(7, [] { CHECK(thread_count() == 7); });
}

TEST_CASE("results are consumed in order, and the earliest failure is thrown") {
  run_with_threads(7, [] {
    std::vector<std::size_t> seen;
    const auto produce = [](std::size_t index) {
      if (index >= 300) throw std::runtime_error(std::to_string(index));
      return index;
    };
    const auto consume = [&](std::size_t /*index*/, std::size_t value) { seen.push_back(value); };
    CHECK(error_of([&] { parallel_in_order(1000, 14, produce, consume); }) == "300");
    std::vector<std::size_t> expected(300);
    std::iota(expected.begin(), expected.end(), 0);
    CHECK(seen == expected);
  });
}

TEST_CASE("grouping is a stable sort at any thread count") {
  Random random(1);
  std::vector<Count> keys(300'000);
  for (Count& key : keys) key = random.below(1000U);
  Buffer<Count> expected(keys.size());
  std::iota(expected.begin(), expected.end(), 0);
  std::ranges::stable_sort(expected, {}, [&](Count index) { return keys[index]; });
  for (const std::size_t threads : {1, 2, 7}) {
    run_with_threads(threads, [&] { CHECK((group_indices(keys, 1000).values == expected)); });
  }
}

TEST_CASE("neighbouring seeds and indices give unrelated streams") {
  std::vector<Seed> seeds;
  for (Seed seed = 0; seed < 100; ++seed) {
    for (std::size_t index = 0; index < 100; ++index) seeds.push_back(derive_seed(seed, index));
  }
  std::ranges::sort(seeds);
  CHECK(std::ranges::adjacent_find(seeds) == seeds.end());
}

}  // namespace topoforge::test
