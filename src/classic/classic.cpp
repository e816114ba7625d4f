// The textbook families. Those that draw random pairs reject loops and repeats by a hash set, which
// takes O(1) a link as long as at most half of the pairs are taken.

#include "topoforge/classic.hpp"

#include <fmt/format.h>

#include <numeric>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "realise/edge_set.hpp"
#include "topoforge/error.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

std::size_t pairs_of(std::size_t nodes) {
  return nodes * (nodes - 1) / 2;
}

constexpr MemoryUse list_only{.per_node = 0, .per_edge = sizeof(Edge)};
constexpr MemoryUse list_and_set{.per_node = 0, .per_edge = 3 * sizeof(Edge)};

/// Throws a UsageError if the edges are too many for the nodes, the limits or the memory.
void require_room(std::size_t nodes, std::size_t edges, MemoryUse memory, bool directed = false) {
  if (nodes > max_nodes || edges > max_edges) {
    throw UsageError(
        fmt::format("that is past the limit of {} nodes or {} edges", max_nodes, max_edges));
  }
  const std::size_t room = (directed ? 2 : 1) * pairs_of(nodes);
  if (edges > room) {
    throw UsageError(fmt::format("{} nodes have room for {} edges, not {}", nodes, room, edges));
  }
  require_memory(memory.bytes(nodes, edges), fmt::format("a graph of {} edges", edges));
}

EdgeList with_room(std::size_t nodes, std::size_t edges, MemoryUse memory) {
  require_room(nodes, edges, memory);
  EdgeList graph{static_cast<NodeId>(nodes)};
  graph.edges.reserve(edges);
  return graph;
}

/// Adds `count` distinct edges from `draw`, which must have at least twice as many to offer.
template <class Draw>
void add_distinct(EdgeList& graph, std::size_t count, const Draw& draw) {
  EdgeSet present(count, false);
  for (const std::size_t end = graph.edges.size() + count; graph.edges.size() < end;) {
    const Edge edge = draw();
    if (edge.source == edge.target || present.contains(edge)) continue;
    present.insert(edge);
    graph.edges.push_back(edge);
  }
}

/// The edges to expect from one node of a block, if an undirected one counts half at each end.
double expected_edges_from(const BlockMatrix& matrix, std::size_t block) {
  const std::size_t blocks = matrix.sizes.size();
  double edges = 0;
  for (std::size_t other = 0; other < blocks; ++other) {
    edges += matrix.probabilities[block * blocks + other] *
             (matrix.sizes[other] - (other == block ? 1 : 0));
  }
  return matrix.directed ? edges : edges / 2;
}

/// Each block's first node, and the end. Throws a UsageError if the graph would be too large.
std::vector<NodeId> checked_starts(const BlockMatrix& matrix) {
  double edges = 0;
  for (std::size_t block = 0; block < matrix.sizes.size(); ++block)
    edges += matrix.sizes[block] * expected_edges_from(matrix, block);
  require_room(std::accumulate(matrix.sizes.begin(), matrix.sizes.end(), std::size_t{0}),
               static_cast<std::size_t>(std::min(edges, 2.0 * max_edges)),
               {.per_node = sizeof(BlockId), .per_edge = 2 * sizeof(Edge)}, matrix.directed);
  std::vector<NodeId> starts(matrix.sizes.size() + 1);
  std::partial_sum(matrix.sizes.begin(), matrix.sizes.end(), starts.begin() + 1);
  return starts;
}

struct NodeRange {
  NodeId first;
  Count size;
};

/// Calls `visit` for each pair of a source and a target with this chance. The gaps between such
/// pairs are geometric, so it jumps from one to the next (Batagelj and Brandes 2005).
template <class Visit>
void draw_pairs(NodeRange sources, NodeRange targets, double chance, Random& random,
                const Visit& visit) {
  if (chance == 0) return;
  const double rate = -std::log1p(-chance);
  const std::uint64_t pairs = std::uint64_t{sources.size} * targets.size;
  for (std::uint64_t pair = 0;; ++pair) {
    pair += static_cast<std::uint64_t>(std::min(random.exponential() / rate, 0x1p62));
    if (pair >= pairs) return;
    visit(Edge{sources.first + static_cast<NodeId>(pair / targets.size),
               targets.first + static_cast<NodeId>(pair % targets.size)});
  }
}

}  // namespace

EdgeList erdos_renyi(NodeId nodes, std::size_t edges, Seed seed) {
  std::size_t pairs = pairs_of(nodes);
  const bool is_sparse = 2 * edges <= pairs;
  EdgeList graph = with_room(nodes, edges, is_sparse ? list_and_set : list_only);
  Random random(seed);
  if (is_sparse) {
    add_distinct(graph, edges, [&] { return Edge{random.below(nodes), random.below(nodes)}; });
    return graph;
  }
  for (NodeId source = 0; source < nodes; ++source) {
    for (NodeId target = source + 1; target < nodes; ++target) {
      if (random.below(pairs--) < edges - graph.edges.size())
        graph.edges.push_back({source, target});
    }
  }
  return graph;
}

EdgeList preferential_attachment(NodeId nodes, Count degree, Seed seed) {
  if (degree >= nodes) throw UsageError("--degree must be below --nodes");
  EdgeList graph = with_room(nodes, pairs_of(degree + 1) + std::size_t{nodes - degree - 1} * degree,
                             {.per_node = sizeof(NodeId), .per_edge = sizeof(Edge)});
  Random random(seed);
  std::vector<NodeId> last_linked_by(nodes);
  for (NodeId node = 1; node < nodes; ++node) {
    const std::size_t earlier = graph.edges.size();
    for (Count links = 0; links < std::min(node, degree);) {
      NodeId target = links;
      if (node > degree) {
        const Edge edge = graph.edges[random.below(earlier)];
        target = random.below(2) == 0 ? edge.source : edge.target;
      }
      if (std::exchange(last_linked_by[target], node) == node) continue;
      graph.edges.push_back({node, target});
      ++links;
    }
  }
  return graph;
}

EdgeList small_world(NodeId nodes, Count degree, double rewire, Seed seed) {
  EdgeList graph = with_room(nodes, std::size_t{nodes} * degree, list_and_set);
  EdgeSet present(std::size_t{nodes} * degree, false);
  for (NodeId node = 0; node < nodes; ++node) {
    for (Count step = 1; step <= degree; ++step)
      present.insert(graph.edges.emplace_back(Edge{node, (node + step) % nodes}));
  }
  // A node that is linked to nearly all others keeps its link.
  constexpr int most_tries = 32;
  Random random(seed);
  for (Edge& edge : graph.edges) {
    for (int tries = random.unit() < rewire ? most_tries : 0; tries > 0; --tries) {
      const Edge moved{edge.source, random.below(nodes)};
      if (moved.source == moved.target || present.contains(moved)) continue;
      present.erase(std::exchange(edge, moved));
      present.insert(moved);
      break;
    }
  }
  return graph;
}

EdgeList square_grid(NodeId side) {
  EdgeList graph =
      with_room(std::size_t{side} * side, 2 * std::size_t{side} * (side - 1), list_only);
  for (NodeId node = 0; node < graph.node_count; ++node) {
    if (node % side > 0) graph.edges.push_back({node - 1, node});
    if (node >= side) graph.edges.push_back({node - side, node});
  }
  return graph;
}

EdgeList hierarchical_graph(Count levels) {
  constexpr Count most_levels = 12;
  constexpr NodeId module = 5;
  if (levels > most_levels) throw UsageError(fmt::format("--levels is at most {}", most_levels));
  std::size_t all_nodes = module;
  std::size_t all_edges = pairs_of(module);
  for (Count level = 1; level < levels; ++level) {
    all_nodes *= module;
    all_edges = module * all_edges + (std::size_t{4} << 2 * level);  // 4^(level + 1) are new.
  }
  EdgeList graph = with_room(all_nodes, all_edges, list_only);
  graph.node_count = module;
  for (const Edge edge : erdos_renyi(module, pairs_of(module), 0).edges)
    graph.edges.push_back(edge);
  std::vector<NodeId> outermost{1, 2, 3, 4};
  for (Count level = 1; level < levels; ++level) {
    const std::span<const Edge> edges = graph.edges;  // The room is reserved, so it stays valid.
    const std::vector<NodeId> inner = std::exchange(outermost, {});
    for (NodeId offset = graph.node_count; offset < module * graph.node_count;
         offset += graph.node_count) {
      for (const auto [source, target] : edges)
        graph.edges.push_back({offset + source, offset + target});
      for (const NodeId node : inner)
        graph.edges.push_back({0, outermost.emplace_back(offset + node)});
    }
    graph.node_count *= module;
  }
  return graph;
}

EdgeList planted_blocks(NodeId nodes, std::size_t edges, BlockId blocks, double mixing, Seed seed) {
  if (blocks > nodes) throw UsageError("--blocks must be at most --nodes");
  EdgeList graph = with_room(nodes, edges, list_and_set);
  const auto size_of = [&](BlockId block) {
    return nodes / blocks + (block < nodes % blocks ? 1 : 0);
  };
  std::size_t inner_pairs = 0;
  for (BlockId block = 0; block < blocks; ++block) inner_pairs += pairs_of(size_of(block));
  const auto outer = static_cast<std::size_t>(std::llround(mixing * static_cast<double>(edges)));
  if (2 * (edges - outer) > inner_pairs || 2 * outer > pairs_of(nodes) - inner_pairs) {
    throw UsageError(
        "those edges would fill over half of the pairs inside the blocks, or between them");
  }
  Random random(seed);
  add_distinct(graph, edges - outer, [&] {
    const NodeId source = random.below(nodes);
    return Edge{source, random.below(size_of(source % blocks)) * blocks + source % blocks};
  });
  add_distinct(graph, outer, [&] {
    const Edge edge{random.below(nodes), random.below(nodes)};
    return edge.source % blocks == edge.target % blocks ? Edge{} : edge;
  });
  return graph;
}

std::vector<BlockId> planted_partition(NodeId nodes, std::size_t edges, BlockId blocks) {
  require_room(nodes, edges, {.per_node = sizeof(BlockId), .per_edge = list_and_set.per_edge});
  std::vector<BlockId> block_of(nodes);
  for (NodeId node = 0; node < nodes; ++node) block_of[node] = node % blocks;
  return block_of;
}

EdgeList stochastic_blocks(const BlockMatrix& matrix, Seed seed) {
  const std::vector<NodeId> starts = checked_starts(matrix);
  const std::size_t blocks = matrix.sizes.size();
  // Each stripe of a block's nodes has its own random stream, and about this many edges.
  constexpr double edges_per_stripe = 1 << 16;
  std::vector<std::pair<std::size_t, NodeRange>> stripes;
  for (std::size_t block = 0; block < blocks; ++block) {
    const double fitting =
        std::ceil(edges_per_stripe / (expected_edges_from(matrix, block) + 1e-3));
    const auto size = static_cast<Count>(fitting);
    for (NodeId first = starts[block]; first < starts[block + 1]; first += size)
      stripes.emplace_back(block, NodeRange{first, std::min(size, starts[block + 1] - first)});
  }
  const auto draw_stripe = [&](std::size_t stripe) {
    const auto [block, sources] = stripes[stripe];
    Random random(derive_seed(seed, stripe));
    std::vector<Edge> edges;
    for (std::size_t other = matrix.directed ? 0 : block; other < blocks; ++other) {
      draw_pairs(sources, {starts[other], matrix.sizes[other]},
                 matrix.probabilities[block * blocks + other], random, [&](Edge edge) {
                   if (matrix.directed ? edge.source != edge.target : edge.source < edge.target)
                     edges.push_back(edge);
                 });
    }
    return edges;
  };
  std::vector<std::vector<Edge>> drawn(stripes.size());
  parallel_for(stripes.size(), [&](std::size_t stripe) { drawn[stripe] = draw_stripe(stripe); });
  std::size_t edges = 0;
  for (const std::vector<Edge>& part : drawn) edges += part.size();
  require_room(starts.back(), edges, list_only, matrix.directed);
  EdgeList graph{starts.back(), matrix.directed, Buffer<Edge>(edges)};
  Edge* next = graph.edges.data();
  for (const std::vector<Edge>& part : drawn) next = std::ranges::copy(part, next).out;
  return graph;
}

std::vector<BlockId> stochastic_partition(const BlockMatrix& matrix) {
  const std::vector<NodeId> starts = checked_starts(matrix);
  std::vector<BlockId> block_of;
  block_of.reserve(starts.back());
  for (BlockId block = 0; block < matrix.sizes.size(); ++block)
    block_of.resize(starts[block + 1], block);
  return block_of;
}

}  // namespace topoforge
