// The sensitivities, by brute force; the noise, against its formula; and the ledger's accounts.

#include "privacy/queries.hpp"

#include <map>
#include <numeric>

#include "measure/local/triangles.hpp"
#include "privacy/ledger.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace topoforge::test {
namespace {

/// For each pair of nodes, a bit for each of its two arcs. An undirected graph uses only the first.
using PairStates = std::vector<Count>;

std::vector<ExactAnswer> all_answers(const PairStates& states, NodeId nodes, bool directed) {
  EdgeList graph{nodes, directed};
  auto state = states.begin();
  for (NodeId high = 0; high < nodes; ++high) {
    for (NodeId low = 0; low < high; ++low, ++state) {
      if ((*state & 1) != 0) graph.edges.push_back({low, high});
      if ((*state & 2) != 0) graph.edges.push_back({high, low});
    }
  }
  simplify(graph);
  const LinkLists links(graph, {});
  Partition partition{.blocks = 2};
  for (NodeId node = 0; node < nodes; ++node) partition.block_of.push_back(node % 2);
  std::vector<ExactAnswer> answers{query_degrees(links), query_degree_counts(links, 3),
                                   query_block_links(links, partition, directed),
                                   query_clustering(links, 1), query_clustering(links, 3)};
  if (directed)
    answers.insert(answers.end(), {query_balances(links), query_mixing(links, partition)});
  return answers;
}

/// The largest change of each query's answer between the neighbours that it is shown.
class LargestChanges {
 public:
  void add(const std::vector<ExactAnswer>& before, const std::vector<ExactAnswer>& after,
           bool was_linked) {
    seen_.resize(before.size());
    stated_.resize(before.size());
    for (std::size_t query = 0; query < before.size(); ++query) {
      const std::vector<std::int64_t>& values = before[query].values;
      const std::uint64_t change = std::transform_reduce(
          values.begin(), values.end(), after[query].values.begin(), std::int64_t{0}, std::plus(),
          [](std::int64_t one, std::int64_t other) { return std::abs(one - other); });
      std::uint64_t& largest = was_linked ? seen_[query].to_direction : seen_[query].to_presence;
      largest = std::max(largest, change);
      stated_[query] = before[query].sensitivity;
    }
  }

  void check_bounds() const {
    for (std::size_t query = 0; query < seen_.size(); ++query) {
      CAPTURE(query);
      CHECK(seen_[query].to_presence <= stated_[query].to_presence);
      CHECK(seen_[query].to_direction <= stated_[query].to_direction);
    }
  }

  /// No query pays for more than it needs: each bound is over half reached.
  void check_bounds_are_near() const {
    for (std::size_t query = 0; query < seen_.size(); ++query) {
      CAPTURE(query);
      CHECK(2 * seen_[query].to_presence > stated_[query].to_presence);
      CHECK(seen_[query].to_direction == stated_[query].to_direction);
    }
  }

 private:
  std::vector<Sensitivity> seen_;
  std::vector<Sensitivity> stated_;
};

}  // namespace

TEST_CASE("no query moves by more than its sensitivity, on any small graph") {
  const bool directed = GENERATE(false, true);
  const NodeId nodes = directed ? 4 : 6;
  const Count pairs = nodes * (nodes - 1) / 2;
  const Count bits = directed ? 2 : 1;
  const Count mask = (1U << bits) - 1;
  std::vector<std::vector<ExactAnswer>> answers;
  LargestChanges changes;
  for (Count code = 0; code < 1U << (bits * pairs); ++code) {
    PairStates states;
    for (Count pair = 0; pair < pairs; ++pair) states.push_back(code >> (bits * pair) & mask);
    answers.push_back(all_answers(states, nodes, directed));
    for (Count pair = 0; pair < pairs; ++pair) {
      for (Count lower = 0; lower < states[pair]; ++lower) {
        changes.add(answers[code - ((states[pair] - lower) << (bits * pair))], answers[code],
                    lower > 0);
      }
    }
  }
  changes.check_bounds();
  changes.check_bounds_are_near();
}

TEST_CASE("no query moves by more than its sensitivity where a pair has many common neighbours") {
  constexpr NodeId nodes = 30;
  Random random(1);
  LargestChanges changes;
  for (int trial = 0; trial < 200; ++trial) {
    const double density = std::pow(random.unit(), 4);
    PairStates states;
    for (NodeId high = 0; high < nodes; ++high) {
      for (NodeId low = 0; low < high; ++low) {
        states.push_back(random.unit() < (low < 2 ? 0.9 : density) ? 1 + random.below(3U) : 0);
      }
    }
    const std::size_t pair = trial % 2 == 0 ? 0 : random.below(states.size());
    const auto linked = [&](Count state) {
      states[pair] = state;
      return all_answers(states, nodes, true);
    };
    changes.add(linked(0), linked(1 + random.below(3U)), false);
    changes.add(linked(1), linked(2 + random.below(2U)), true);
  }
  changes.check_bounds();
}

TEST_CASE("the clustering query under a high cap is the sum of local clustering") {
  Random random(2);
  const EdgeList graph = random_graph(60, 300, false, random, 2);
  const auto sum = static_cast<double>(query_clustering({graph, {}}, 60).values[0]);
  CHECK(sum / clustering_unit / 60 ==
        Approx(measure_clustering(Graph(graph)).mean_local).epsilon(0.005));
}

TEST_CASE("noise has the discrete Laplace distribution") {
  constexpr int draws = 100'000;
  const auto [numerator, denominator] =
      GENERATE(std::pair(1, 1), std::pair(11, 20), std::pair(7, 3), std::pair(3, 40));
  Noise noise{Random(3)};
  std::map<std::int64_t, double> counts;
  for (int draw = 0; draw < draws; ++draw) ++counts[noise.laplace(numerator, denominator)];
  const double ratio = std::exp(-1.0 * numerator / denominator);
  for (int value = -20; value <= 20; ++value) {
    const double expected = draws * (1 - ratio) / (1 + ratio) * std::pow(ratio, std::abs(value));
    CHECK(counts[value] == Approx(expected).margin(4 * std::sqrt(expected) + 3));
  }
}

TEST_CASE("the secure source does not repeat itself") {
  std::map<std::uint64_t, int> words;
  for (const RandomBits& bits : {secure_bits(), secure_bits()}) {
    for (int draw = 0; draw < 100; ++draw) ++words[bits()];
  }
  CHECK(words.size() == 200);
}

TEST_CASE("each release has the noise that its share and sensitivity call for") {
  Noise noise{Random(4)};
  const Partition singles = Partition::singletons(100);
  Ledger ledger(EdgeList{100, true}, 2, noise);
  const auto check = [](const Release& release, double scale) {
    CHECK(release.scale == Approx(scale));
    const double squares = std::inner_product(release.values.begin(), release.values.end(),
                                              release.values.begin(), 0.0);
    const auto size = static_cast<double>(release.values.size());
    CHECK(std::sqrt(squares / size) == Approx(release.deviation()).epsilon(4 / std::sqrt(size)));
  };
  check(ledger.degrees(50), 2);
  check(ledger.degree_counts(5, 1000), 20);
  check(ledger.balances(10), 10);
  check(ledger.block_links(25, singles), 2);
  check(ledger.mixing(5, singles), 20);
  CHECK(ledger.clustering(5, 8).scale == Approx(100 * clustering_unit));
}

TEST_CASE("the ledger cannot overspend") {
  Noise noise{Random(5)};
  Ledger ledger(complete_graph(5, true), 1, noise);
  SECTION("on a link's presence") {
    ledger.degrees(60);
    ledger.clustering(40, 1);
    CHECK_THROWS_AS(ledger.degrees(1), std::logic_error);
  }
  SECTION("on its direction") {
    ledger.balances(50);
    CHECK_THROWS_AS(ledger.balances(1), std::logic_error);
  }
  SECTION("by a share of nothing") {
    CHECK_THROWS_AS(ledger.degrees(0), std::logic_error);
  }
}

}  // namespace topoforge::test
