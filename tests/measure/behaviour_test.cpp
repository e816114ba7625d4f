#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"
#include "graph/components.hpp"
#include "measure/centrality/betweenness.hpp"
#include "measure/distance/eccentricity.hpp"
#include "measure/failure/cuts.hpp"
#include "measure/failure/detours.hpp"
#include "measure/failure/percolation.hpp"
#include "measure/local/bit_matrix.hpp"
#include "measure/local/squares.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/classic.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge::test {
namespace {

/// A plain breadth-first search that counts shortest paths.
struct Paths {
  Paths(const EdgeList& list, NodeId source) : hops(list.node_count, -1), count(list.node_count) {
    const Graph graph(list);
    std::vector<NodeId> queue{source};
    hops[source] = 0;
    count[source] = 1;
    for (std::size_t head = 0; head < queue.size();) {
      const NodeId node = queue[head++];
      for (const NodeId next : graph.out()[node]) {
        if (hops[next] < 0) {
          hops[next] = hops[node] + 1;
          queue.push_back(next);
        }
        if (hops[next] == hops[node] + 1) count[next] += count[node];
      }
    }
  }

  std::vector<int> hops;
  std::vector<double> count;
};

template <class IsLost>
EdgeList without(EdgeList list, const IsLost& is_lost) {
  std::erase_if(list.edges, is_lost);
  return list;
}

EdgeList without_node(const EdgeList& list, NodeId node) {
  return without(list, [=](Edge edge) { return edge.source == node || edge.target == node; });
}

Components components_of(const EdgeList& list) {
  return find_components(list.node_count, list.edges);
}

EdgeList largest_component(EdgeList list) {
  keep_largest_component(list, components_of(list));
  return list;
}

/// Connected, and by turns dense or sparse, with hanging trees or without.
EdgeList connected_graph(NodeId most_nodes, Random& random) {
  const NodeId nodes = 3 + random.below(most_nodes - 2);
  EdgeList list =
      largest_component(random.below(2) == 0 ? any_graph(most_nodes, false, random)
                                             : random_graph(nodes, nodes * 5 / 4, false, random));
  for (int count = random.below(3) * 4; count > 0 || list.node_count < 3; --count) {
    list.edges.push_back({random.below(list.node_count), list.node_count});
    ++list.node_count;
  }
  return list;
}

EdgeList torus(NodeId side) {
  EdgeList list{side * side};
  for (NodeId node = 0; node < list.node_count; ++node) {
    list.edges.push_back({node, node - node % side + (node + 1) % side});
    list.edges.push_back({node, (node + side) % list.node_count});
  }
  return list;
}

EdgeList ring(NodeId nodes) {
  EdgeList list = path_graph(nodes);
  list.edges.push_back({0, nodes - 1});
  return list;
}

EdgeList chain_of_squares(NodeId squares) {
  EdgeList chain{3 * squares + 1};
  for (NodeId joint = 0; joint < 3 * squares; joint += 3) {
    chain.edges.insert(
        chain.edges.end(),
        {{joint, joint + 1}, {joint, joint + 2}, {joint + 1, joint + 3}, {joint + 2, joint + 3}});
  }
  return chain;
}

Betweenness betweenness_of(const EdgeList& list) {
  return measure_betweenness(CoreAndTrees::of(Graph(list)), 1);
}

/// The share of all pairs' paths that go to `first`, and `gap` hops later on from `second`.
double share_of_paths(const std::vector<Paths>& from, NodeId first, NodeId second, int gap) {
  double sum = 0;
  for (NodeId source = 0; source < from.size(); ++source) {
    for (NodeId target = 0; target < from.size(); ++target) {
      if (gap == 0 && (source == first || target == first)) continue;
      if (from[source].hops[first] + gap + from[second].hops[target] == from[source].hops[target])
        sum += from[source].count[first] * from[second].count[target] / from[source].count[target];
    }
  }
  return ratio(sum, from.size() * (from.size() - 1));
}

void check_within_error(Estimate found, double truth) {
  CHECK(found.value == Approx(truth).margin(4 * found.standard_error + 1e-9));
}

/// Estimates from many seeds must scatter about the truth no more than their errors say.
template <class Measure>
void check_stated_errors(double truth, const Measure& measure) {
  Moments squared_misses;
  Moments errors;
  for (Seed seed = 0; seed < 12; ++seed) {
    const Estimate found = measure(seed);
    squared_misses.add((found.value - truth) * (found.value - truth));
    errors.add(found.standard_error);
  }
  CHECK(errors.mean() > 0);
  CHECK(errors.mean() < 0.1 * truth);
  CHECK(std::sqrt(squared_misses.mean()) < 1.7 * errors.mean());
}

}  // namespace

TEST_CASE("cuts and detours agree with removing each link and node") {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    const EdgeList list =
        round % 3 == 0 ? any_graph(20, false, random) : connected_graph(30, random);
    const Graph graph(list);
    const Cuts cuts = find_cuts(graph.out());
    const std::vector<Count> detours = detours_of(graph.out(), list.edges);
    Moments expected;
    for (std::size_t index = 0; index < list.edges.size(); ++index) {
      const Edge link = list.edges[index];
      const int hops = Paths(without(list, [=](Edge edge) { return edge == link; }), link.source)
                           .hops[link.target];
      REQUIRE(cuts.is_bridge(link) == (hops < 0));
      REQUIRE(detours[index] == static_cast<Count>(std::max(hops, 0)));
      if (hops > 0) expected.add(hops);
    }
    CHECK(cuts.bridges == list.edges.size() - expected.count());
    const double mean = mean_detour(graph.out(), 1).value;
    CHECK((expected.count() == 0 ? std::isnan(mean) : mean == Approx(expected.mean())));
    Count cut_nodes = 0;
    for (NodeId node = 0; node < list.node_count; ++node) {
      const bool splits =
          components_of(without_node(list, node)).count() > components_of(list).count() + 1;
      REQUIRE(cuts.is_cut_node[node] == splits);
      cut_nodes += Count{splits};
    }
    CHECK(cuts.cut_nodes == cut_nodes);
  }
  CHECK(find_cuts(Graph(path_graph(500'000)).out()).cut_nodes == 499'998);
}

TEST_CASE("squares agree with trying all four nodes, on every instruction set") {
  Random random(2);
  for (int round = 0; round < 60; ++round) {
    const Graph graph(any_graph(18, false, random));
    const Adjacency& neighbours = graph.out();
    std::uint64_t walks = 0;
    for (NodeId first = 0; first < graph.node_count(); ++first) {
      for (const NodeId second : neighbours[first]) {
        for (const NodeId third : neighbours[second]) {
          for (const NodeId fourth : neighbours[third]) {
            if (third != first && fourth != second)
              walks += std::ranges::count(neighbours[fourth], first);
          }
        }
      }
    }
    CHECK(count_squares(neighbours) == walks / 8);
  }
  const Graph wide(random_graph(1100, 15'000, false, random, 2));
  for_each_instruction_set([&] { CHECK(dense_squares(wide.out()) == count_squares(wide.out())); });
  CHECK(count_squares(Graph(complete_graph(600)).out()) == 600ULL * 599 * 598 * 597 / 8);
}

TEST_CASE("betweenness and equal-cost paths agree with counting each pair's paths") {
  Random random(3);
  for (int round = 0; round < 24; ++round) {
    EdgeList list = connected_graph(round % 4 == 0 ? 30 : 16, random);
    if (round == 1) {  // Too deep for lanes, and with more than 200 links.
      list = square_grid(8);
      for (const Edge edge : path_graph(130).edges)
        list.edges.push_back({edge.source + 63, edge.target + 63});
      list.edges.push_back({0, 192});
      list.node_count = 193;
    }
    std::vector<Paths> from;
    double log_paths = 0;
    for (NodeId node = 0; node < list.node_count; ++node) {
      for (const double count : from.emplace_back(list, node).count) log_paths += std::log(count);
    }
    const Betweenness found = betweenness_of(list);
    REQUIRE(found.links.size() == list.edges.size());
    std::vector<double> loads;
    for (const auto [source, target] : found.links) {
      loads.push_back(2 * share_of_paths(from, source, target, 1));
      REQUIRE(found.of_link[loads.size() - 1] == Approx(loads.back()));
    }
    double top_node = 0;
    for (NodeId node = 0; node < list.node_count; ++node)
      top_node = std::max(top_node, share_of_paths(from, node, node, 0));
    std::ranges::sort(loads, std::greater());
    const auto busiest = loads.begin() + std::max<std::ptrdiff_t>(std::ssize(loads) / 100, 1);
    CHECK(found.top_node.value == Approx(top_node).margin(1e-9));
    CHECK(found.top_link.value == Approx(loads.front()));
    CHECK(found.top_link_load.value ==
          Approx(std::reduce(loads.begin(), busiest) / std::reduce(loads.begin(), loads.end())));
    CHECK(found.equal_cost_paths.value ==
          Approx(std::exp(ratio(log_paths, from.size() * (from.size() - 1)))));
    CHECK(found.top_link_load.standard_error == 0);
  }
}

TEST_CASE("sampled betweenness is not led astray by the links beside its sources") {
  // Both are too large to search from every node. All links of a torus carry the same.
  CHECK(betweenness_of(star_graph(99'999)).top_link.value == Approx(2e-5));
  const Betweenness found = betweenness_of(torus(140));
  CHECK(found.top_link.value == Approx(70.0 / (2 * 140 * 140)).epsilon(0.1));
  check_within_error(found.top_link_load, 0.01);
}

TEST_CASE("betweenness has the same bits on every instruction set") {
  Random random(8);
  const EdgeList list = largest_component(random_graph(300, 900, false, random, 2));
  const Betweenness first = betweenness_of(list);
  for_each_instruction_set([&] {
    const Betweenness found = betweenness_of(list);
    CHECK(found.of_link == first.of_link);
    CHECK(found.equal_cost_paths.value == first.equal_cost_paths.value);
  });
}

TEST_CASE("betweenness survives more shortest paths than a double can count") {
  // The middle joint carries all pairs across it and half of those beside it.
  constexpr NodeId squares = 1100;
  const EdgeList chain = chain_of_squares(squares);
  const Betweenness found = betweenness_of(chain);
  CHECK(found.top_node.value == Approx((2 * 1650.0 * 1650 + 2) / (3301 * 3300)));
  // Two nodes lie a third of the chain apart on average, and each square between doubles the paths.
  CHECK(std::log2(found.equal_cost_paths.value) == Approx(squares / 3.0).epsilon(0.005));
  const CoreAndTrees too_long = CoreAndTrees::of(Graph(chain_of_squares(4000)));
  CHECK(std::isnan(measure_betweenness(too_long, 1, 1).equal_cost_paths.value));
}

TEST_CASE("eccentricity agrees with a search from every node") {
  Random random(4);
  std::vector<EdgeList> lists{ring(301),
                              path_graph(400),
                              square_grid(25),
                              torus(24),
                              star_graph(700),
                              largest_component(random_graph(1500, 1700, false, random)),
                              largest_component(random_graph(1200, 4000, false, random, 3))};
  for (int round = 0; round < 40; ++round) lists.push_back(connected_graph(100, random));
  for (const EdgeList& list : lists) {
    Moments expected;
    for (NodeId node = 0; node < list.node_count; ++node)
      expected.add(std::ranges::max(Paths(list, node).hops));
    const Estimate found = mean_eccentricity(Graph(list), 1);
    CHECK(found.value == Approx(expected.mean()).epsilon(1e-12));
    CHECK(found.standard_error == 0);
  }
}

TEST_CASE("failures agree with removing links and hubs one by one") {
  Random random(5);
  for (int round = 0; round < 8; ++round) {
    const EdgeList list = largest_component(random_graph(30, 40 + 3 * round, false, random, 2));
    const Graph graph(list);
    const NodeId nodes = list.node_count;
    Moments links_lost;
    Moments hubs_lost;
    Moments giant;
    Moments with_a_quarter_lost;
    for (int order = 0; order < 300; ++order) {
      EdgeList left = list;
      random.shuffle(left.edges);
      EdgeList three_quarters = left;
      three_quarters.edges.resize(left.edges.size() - (left.edges.size() + 2) / 4);
      with_a_quarter_lost.add(ratio(components_of(three_quarters).largest_nodes(), nodes));
      while (2 * components_of(left).largest_nodes() >= nodes) left.edges.pop_back();
      links_lost.add(1 - ratio(left.edges.size(), list.edges.size()));

      std::vector<NodeId> hubs = Partition::singletons(nodes).block_of;
      random.shuffle(hubs);
      std::ranges::stable_sort(hubs, std::greater(),
                               [&](NodeId node) { return graph.out().size_of(node); });
      giant.add(ratio(components_of(without_node(list, hubs[0])).largest_nodes(), nodes));
      std::size_t removed = 0;
      for (left = list; 2 * components_of(left).largest_nodes() >= nodes;)
        left = without_node(left, hubs[removed++]);
      hubs_lost.add(ratio(removed, nodes));
    }
    const auto check = [](Estimate found, const Moments& expected) {
      found.standard_error = std::hypot(found.standard_error, expected.standard_error());
      check_within_error(found, expected.mean());
    };
    check(links_to_halve(graph.out(), 1), links_lost);
    check(hubs_to_halve(graph.out(), 1), hubs_lost);
    check(giant_without_hubs(graph.out(), 1), giant);
    STATIC_REQUIRE(FailureCurve::lost_share(100) == 0.25);
    check({link_failure_curve(graph.out(), 1).giant_shares[100],
           with_a_quarter_lost.standard_error()},
          with_a_quarter_lost);
  }
}

TEST_CASE("a star fails as counting by hand says") {
  const Graph star(star_graph(99));
  CHECK(links_to_halve(star.out(), 1).value == Approx(51.0 / 99));
  CHECK(hubs_to_halve(star.out(), 1).value == Approx(0.01));
  CHECK(giant_without_hubs(star.out(), 1).value == Approx(0.01));
  const FailureCurve attack = attack_curve(star.out(), 1);
  CHECK(attack.giant_shares[0] == Approx(1));
  CHECK(attack.giant_shares[20] == Approx(0.01));
  CHECK(attack.giant_shares.back() == 0);
  CHECK(link_failure_curve(star.out(), 1).giant_shares[100] == Approx(0.75));
}

TEST_CASE("estimates miss by no more than their stated errors") {
  const Graph power(read_file("data/power.txt").graph);
  const CoreAndTrees split = CoreAndTrees::of(power);
  const Betweenness exact = measure_betweenness(split, 0);
  std::vector<Betweenness> sampled;
  for (Seed seed = 0; seed < 12; ++seed) sampled.push_back(measure_betweenness(split, seed, 1e7));
  for (const auto figure : {&Betweenness::top_node, &Betweenness::top_link,
                            &Betweenness::top_link_load, &Betweenness::equal_cost_paths}) {
    check_stated_errors((exact.*figure).value, [&](Seed seed) { return sampled[seed].*figure; });
  }
  check_stated_errors(mean_detour(split.core, 0).value,
                      [&](Seed seed) { return mean_detour(split.core, seed, 1e5); });
  Random random(6);
  const Graph even(largest_component(random_graph(5000, 25'000, false, random)));
  check_stated_errors(mean_eccentricity(even, 0).value,
                      [&](Seed seed) { return mean_eccentricity(even, seed, 1); });
}

TEST_CASE("every figure can be measured alone, on the least graphs too, and at any thread count") {
  Random random(7);
  const EdgeList large = random_graph(3000, 7000, true, random, 2);
  for (const Figure& figure : figure_table()) {
    if (is_of_attributes(figure.group)) continue;
    CAPTURE(figure.name);
    const MetricOptions alone{.wanted = {figure.name}};
    for (const EdgeList& least : {EdgeList{}, EdgeList{1}, path_graph(2)})
      CHECK(!std::isinf(measure_graph(least, alone).value(figure.name)));
    std::vector<double> values;
    for (const std::size_t threads : {1, 3})
      run_with_threads(threads,
                       [&] { values.push_back(measure_graph(large, alone).value(figure.name)); });
    CHECK(values[0] == values[1]);
  }
}

}  // namespace topoforge::test
