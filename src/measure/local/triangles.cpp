// Counts triangles by the forward algorithm. Each edge is directed toward its end of higher degree,
// which leaves no node more than sqrt(2m) out-neighbours, however large the hubs are. A triangle is
// then found once, from its lowest node: mark that node's out-neighbours, and look for marks among
// theirs.

#include "measure/local/triangles.hpp"

#include <atomic>
#include <numeric>

#include "base/sort.hpp"
#include "measure/local/bit_matrix.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

constexpr std::size_t nodes_per_chunk = 1 << 10;

/// Each node's neighbours of higher degree, with ties broken by id.
Adjacency orient_by_degree(const Adjacency& all) {
  const auto rank = [&](NodeId node) { return pack_key(all.size_of(node), node); };
  // Each chunk filters into its own part of a scratch array, and the parts are then closed up.
  Buffer<NodeId> scratch(all.values.size());
  Adjacency higher;
  higher.starts.resize(all.size() + 1);
  parallel_chunks(all.size(), nodes_per_chunk, [&](std::size_t begin, std::size_t end) {
    Count cursor = all.starts[begin];
    for (auto node = static_cast<NodeId>(begin); node < end; ++node) {
      const Count first = cursor;
      const std::uint64_t own_rank = rank(node);
      for (const NodeId neighbour : all[node]) {
        scratch[cursor] = neighbour;
        cursor += Count{rank(neighbour) > own_rank};
      }
      higher.starts[node + 1] = cursor - first;
    }
  });
  std::partial_sum(higher.starts.begin(), higher.starts.end(), higher.starts.begin());
  higher.values.resize(higher.starts.back());
  parallel_chunks(all.size(), nodes_per_chunk, [&](std::size_t begin, std::size_t end) {
    std::copy_n(scratch.data() + all.starts[begin], higher.starts[end] - higher.starts[begin],
                higher.values.data() + higher.starts[begin]);
  });
  return higher;
}

/// Finds the triangles whose lowest node is a given one.
class alignas(64) TriangleFinder {
 public:
  TriangleFinder(const Adjacency& higher, std::span<std::uint64_t> totals)
      : higher_(higher), totals_(totals) {}

  void visit(NodeId node) {
    const std::span<const NodeId> corners = higher_[node];
    if (corners.size() < 2) return;
    place_.resize(higher_.size());
    hits_.assign(corners.size() + 1, 0);
    for (std::size_t place = 0; place < corners.size(); ++place) {
      place_[corners[place]] = static_cast<std::uint16_t>(place + 1);
    }
    std::uint64_t found = 0;
    for (std::size_t place = 0; place < corners.size(); ++place) {
      const Count closed = close_from(corners[place]);
      hits_[place + 1] += closed;
      found += closed;
    }
    add(node, found);
    for (std::size_t place = 0; place < corners.size(); ++place) {
      add(corners[place], hits_[place + 1]);
      place_[corners[place]] = 0;
    }
  }

  void prefetch(NodeId node) const {
    for (const NodeId corner : higher_[node]) prefetch_line(higher_[corner].data());
  }

 private:
  Count close_from(NodeId corner) {
    const std::span<const NodeId> thirds = higher_[corner];
    if (matches_.size() < thirds.size()) matches_.resize(thirds.size());
    // Collected without a branch, since a match is neither rare nor usual in a clustered graph.
    Count closed = 0;
    for (const NodeId third : thirds) {
      const std::uint16_t place = place_[third];
      matches_[closed] = place;
      closed += Count{place != 0};
    }
    for (Count match = 0; match < closed; ++match) ++hits_[matches_[match]];
    return closed;
  }

  void add(NodeId node, std::uint64_t count) {
    if (count > 0) std::atomic_ref(totals_[node]).fetch_add(count, std::memory_order_relaxed);
  }

  const Adjacency& higher_;
  std::span<std::uint64_t> totals_;
  /// A node's place among the corners, from 1. There are under sqrt(2 max_edges) of them.
  std::vector<std::uint16_t> place_;
  std::vector<std::uint16_t> matches_;
  std::vector<Count> hits_;
};

}  // namespace

std::vector<std::uint64_t> triangles_per_node(const Graph& graph) {
  const std::size_t nodes = graph.node_count();
  if (nodes > 256 && 32 * graph.arc_count() > nodes * nodes) return dense_triangles_per_node(graph);
  const Adjacency higher = orient_by_degree(graph.out());
  std::vector<std::uint64_t> totals(graph.node_count());
  std::vector<TriangleFinder> finders(thread_count(), TriangleFinder(higher, totals));
  parallel_chunks(totals.size(), nodes_per_chunk, [&](std::size_t begin, std::size_t end) {
    TriangleFinder& finder = finders[thread_index()];
    for (auto node = static_cast<NodeId>(begin); node < end; ++node) {
      if (node + 2 < end) finder.prefetch(node + 2);
      finder.visit(node);
    }
  });
  return totals;
}

Clustering clustering_of(const Graph& graph, std::span<const std::uint64_t> triangles) {
  std::uint64_t corners = 0;
  std::uint64_t wedges = 0;
  double local_total = 0;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    const std::uint64_t degree = graph.out().size_of(node);
    if (degree < 2) continue;
    const std::uint64_t pairs = degree * (degree - 1) / 2;
    corners += triangles[node];
    wedges += pairs;
    local_total += ratio(triangles[node], pairs);
  }
  return {.triangles = corners / 3,
          .mean_local = ratio(local_total, graph.node_count()),
          .transitivity = ratio(corners, wedges)};
}

}  // namespace topoforge
