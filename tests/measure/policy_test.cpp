#include <set>

#include "measure/policy/routes.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge::test {
namespace {

/// A kind of link that passes on every route.
constexpr double free_link = 3;

struct Internet {
  EdgeList graph;
  std::vector<double> relationships;
};

/// Low nodes are mostly the providers of high ones. A few links run the other way, or have no kind.
Internet random_internet(NodeId nodes, std::size_t links, Random& random) {
  Internet internet{random_graph(nodes, links, false, random, 2)};
  constexpr std::array<double, 12> kinds{1, 1, 1, 1, 1, 1, 0, 0, 0, 2, -1, undefined};
  for (std::size_t link = 0; link < internet.graph.edges.size(); ++link)
    internet.relationships.push_back(random.pick(kinds));
  return internet;
}

/// Lower is better. The classes are 0 for own and customers' routes, 1 for peers' and 2 for
/// providers'.
struct Route {
  int kind = 3;
  int hops = 0;
  bool loses_tie = false;
  NodeId origin = no_node;

  auto operator<=>(const Route&) const = default;
};

/// Settles one AS at a time, always the one with the best offer.
std::vector<Route> plain_routes(const Internet& internet, const std::vector<NodeId>& origins,
                                const std::function<bool(NodeId, NodeId)>& loses_tie) {
  std::vector<Route> routes(internet.graph.node_count);
  for (const NodeId origin : origins) routes[origin] = {0, 0, false, origin};
  while (true) {
    std::pair<Route, NodeId> best{{}, no_node};
    const auto offer = [&](NodeId from, NodeId to, double from_is) {
      const Route& route = routes[from];
      if (route.origin == no_node || routes[to].origin != no_node || std::isnan(from_is)) return;
      const bool is_free = std::abs(from_is) == free_link;
      if (route.kind > 0 && from_is != 1 && !is_free) return;
      const int kind = is_free ? 0 : 1 + static_cast<int>(from_is) % 2;
      best =
          std::min(best, {{kind, route.hops + 1, loses_tie(to, route.origin), route.origin}, to});
    };
    for (std::size_t link = 0; link < internet.relationships.size(); ++link) {
      const auto [source, target] = internet.graph.edges[link];
      offer(source, target, internet.relationships[link]);
      offer(target, source, -internet.relationships[link]);
    }
    if (best.second == no_node) return routes;
    routes[best.second] = best.first;
  }
}

std::vector<Route> plain_routes(const Internet& internet, NodeId origin) {
  return plain_routes(internet, {origin}, [](NodeId, NodeId) { return false; });
}

/// Each kind of link becomes another, or is dropped.
Internet recoded(Internet internet, double (*recode)(double)) {
  for (double& kind : internet.relationships) kind = std::isnan(kind) ? kind : recode(kind);
  return internet;
}

}  // namespace

TEST_CASE("routes, cones and cycles agree with a plain Gao-Rexford search") {
  Random random(1);
  for (const NodeId nodes : {2, 5, 12, 30, 31, 60, 270}) {
    const Internet internet = random_internet(nodes, nodes < 100 ? 3 * nodes : 330, random);
    const Internet free = recoded(internet, [](double) { return free_link; });
    const Internet transit =
        recoded(internet, [](double kind) { return std::abs(kind) == 1 ? kind : undefined; });
    double pairs = 0;
    double hops = 0;
    double shortest = 0;
    std::vector<double> cones(nodes);
    std::set<Edge> below;
    for (NodeId origin = 0; origin < nodes; ++origin) {
      const std::vector<Route> routes = plain_routes(internet, origin);
      const std::vector<Route> paths = plain_routes(free, origin);
      const std::vector<Route> climbs = plain_routes(transit, origin);
      for (NodeId node = 0; node < nodes; ++node) {
        if (climbs[node].kind == 0) cones[node] += below.insert({origin, node}).second;
        if (routes[node].hops == 0) continue;
        ++pairs;
        hops += routes[node].hops;
        shortest += paths[node].hops;
      }
    }
    std::set<NodeId> on_cycles;
    for (const auto [low, high] : below) {
      if (low != high && below.contains({high, low})) on_cycles.insert(low);
    }
    const Hierarchy hierarchy(internet.graph, internet.relationships);
    const Routes routes = measure_routes(hierarchy, 1);
    CHECK(routes.reach.value == Approx(pairs / nodes / (nodes - 1)));
    CHECK(routes.reach.standard_error == 0);
    if (pairs > 0) CHECK(routes.hops.value == Approx(hops / pairs));
    if (pairs > 0) CHECK(routes.inflation.value == Approx(hops / shortest));
    CHECK(measure_cones(hierarchy, 1).sizes == cones);
    CHECK(measure_cones(hierarchy, 1).mean.value == Approx(ratio(below.size(), nodes)));
    CHECK(count_on_provider_cycles(hierarchy) == on_cycles.size());
  }
}

TEST_CASE("hijacks agree with a plain Gao-Rexford search") {
  constexpr NodeId nodes = 40;
  Random random(2);
  const Internet internet = random_internet(nodes, 110, random);
  std::vector<Hijack> hijacks(300);
  for (auto& [victim, attacker] : hijacks) {
    victim = random.below(nodes);
    attacker = (victim + 1 + random.below(nodes - 1)) % nodes;
  }
  const auto impacts = hijack_impacts({internet.graph, internet.relationships}, hijacks, 3);
  for (std::size_t index = 0; index < hijacks.size(); ++index) {
    const Hijack hijack = hijacks[index];
    const auto routes =
        plain_routes(internet, {hijack.victim, hijack.attacker}, [&](NodeId node, NodeId origin) {
          return takes_attacker_in_tie(node, index, 3) != (origin == hijack.attacker);
        });
    const auto fooled = std::ranges::count(routes, hijack.attacker, &Route::origin) - 1;
    CHECK(impacts[index] == Approx(ratio(fooled, nodes - 2)));
  }
}

TEST_CASE("the top clique is the largest among the ASes without a provider") {
  constexpr NodeId nodes = 12;
  Random random(3);
  for (int trial = 0; trial < 30; ++trial) {
    Internet internet{random_graph(nodes, 70, false, random)};
    std::array<unsigned, nodes> peers{};
    unsigned customers = 0;
    for (const auto [source, target] : internet.graph.edges) {
      if (internet.relationships.emplace_back(random.below(15) == 0) == 1) {
        customers |= 1U << target;
      } else {
        peers[source] |= 1U << target;
        peers[target] |= 1U << source;
      }
    }
    const auto is_top_clique = [&](unsigned set) {
      for (NodeId node = 0; node < nodes; ++node) {
        if ((set >> node & 1) != 0 && (set & ~peers[node]) != 1U << node) return false;
      }
      return (set & customers) == 0;
    };
    unsigned found = 0;
    for (const NodeId node : top_clique({internet.graph, internet.relationships}))
      found |= 1U << node;
    int largest = 0;
    for (unsigned set = 0; set < 1U << nodes; ++set)
      largest = std::max(largest, is_top_clique(set) ? std::popcount(set) : 0);
    CHECK(is_top_clique(found));
    CHECK(std::popcount(found) == largest);
  }
}

TEST_CASE("sampled routes and cones lie within their stated errors") {
  Random random(4);
  const Internet internet = random_internet(6000, 12'000, random);
  const Hierarchy hierarchy(internet.graph, internet.relationships);
  const auto figures = [&](Seed seed, std::size_t work_limit) {
    const Routes routes = measure_routes(hierarchy, seed, work_limit);
    return std::array{routes.reach, routes.hops, routes.inflation,
                      measure_cones(hierarchy, seed, work_limit).mean};
  };
  const auto exact = figures(0, SIZE_MAX / 2);
  for (const Seed seed : {1, 2, 3}) {
    const auto sampled = figures(seed, 1);
    for (std::size_t index = 0; index < exact.size(); ++index) {
      CHECK(std::abs(sampled[index].value - exact[index].value) <
            4 * sampled[index].standard_error);
      CHECK(sampled[index].standard_error < 0.05 * exact[index].value);
    }
  }
}

}  // namespace topoforge::test
