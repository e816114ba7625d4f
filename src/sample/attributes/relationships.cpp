// Relationships for the methods that do not keep them. Nodes are ranked by level, and each takes
// its share of providers from its neighbours of a higher rank, so there can be no cycle. It prefers
// those that mostly have customers.

#include "sample/attributes/relationships.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "graph/adjacency.hpp"
#include "model/attributes/hierarchy.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

constexpr double value_of(Relationship relationship) {
  return static_cast<int>(relationship);
}

}  // namespace

Buffer<double> relationships_by_rank(const Model& model, const EdgeList& graph) {
  std::vector<const NodeRun*> run_of;
  for (const NodeRun& run : model.structure.runs) run_of.insert(run_of.end(), run.nodes, &run);
  const auto rank_of = [&](NodeId node) { return std::pair(run_of[node]->level, node); };
  const auto upper_end = [&](Count edge) {
    const auto [source, target] = graph.edges[edge];
    return rank_of(source) < rank_of(target) ? source : target;
  };
  Groups<Count> upward = group_by_key<Count>(graph.edges.size(), graph.node_count,
                                             [&](std::size_t index, const auto& emit) {
                                               const auto [source, target] = graph.edges[index];
                                               const auto edge = static_cast<Count>(index);
                                               if (source != target)
                                                 emit(source ^ target ^ upper_end(edge), edge);
                                             });
  const Degrees degrees = count_degrees(graph);
  Buffer<double> relationships(graph.edges.size(), value_of(Relationship::peer));
  const auto choose = [&](NodeId node) {
    const NodeRun& run = *run_of[node];
    // A Poisson draw changes degrees, and the shares of the roles are kept instead.
    const auto scaled = [&](Count count) {
      return count == 0 ? 0
                        : std::max(std::lround(count * ratio(degrees.out[node], run.degree())), 1L);
    };
    std::ranges::sort(upward[node], std::greater(), [&](Count edge) {
      const NodeRun& other = *run_of[upper_end(edge)];
      return std::pair(ratio(other.outgoing, other.degree() + 1), upper_end(edge));
    });
    auto providers = scaled(run.incoming);
    auto siblings = scaled(run.siblings);
    NodeId last = no_node;
    Relationship kind = Relationship::peer;
    for (const Count edge : upward[node]) {
      const NodeId other = upper_end(edge);
      if (std::exchange(last, other) != other) {
        const bool is_sibling = providers <= 0 && run_of[other]->siblings > 0 && siblings-- > 0;
        kind = is_sibling ? Relationship::sibling : Relationship::peer;
        if (providers-- > 0) kind = Relationship::provider;
      }
      const bool is_turned = kind == Relationship::provider && graph.edges[edge].source == node;
      relationships[edge] = value_of(is_turned ? Relationship::customer : kind);
    }
  };
  parallel_chunks(graph.node_count, 1 << 12, [&](std::size_t begin, std::size_t end) {
    for (std::size_t node = begin; node < end; ++node) choose(static_cast<NodeId>(node));
  });
  return relationships;
}

void orient_by_degree(const EdgeList& graph, std::span<double> relationships) {
  const Degrees degrees = count_degrees(graph);
  const auto rank_of = [&](NodeId node) {
    return std::pair(degrees.out[node] + degrees.in[node], ~node);
  };
  for (std::size_t edge = 0; edge < relationships.size(); ++edge) {
    const auto [source, target] = graph.edges[edge];
    if (relationships[edge] != value_of(Relationship::provider) ||
        rank_of(source) > rank_of(target))
      continue;
    relationships[edge] = value_of(source == target ? Relationship::peer : Relationship::customer);
  }
}

void forget_relationships(const Model& model, Seed seed, std::span<double> relationships) {
  const Count unknown = model.hierarchy.value_or(HierarchyFigures()).unknown_links;
  if (unknown == 0) return;
  std::vector<double*> peers;
  for (double& relationship : relationships) {
    if (relationship == value_of(Relationship::peer)) peers.push_back(&relationship);
  }
  Random(seed).shuffle(peers);
  peers.resize(peers.size() * unknown / peer_links(model.structure));
  for (double* relationship : peers) *relationship = undefined;
}

}  // namespace topoforge
