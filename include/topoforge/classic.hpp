#pragma once

#include "topoforge/graph.hpp"

// Each function throws a UsageError for a graph that cannot exist, or cannot fit in memory.

namespace topoforge {

/// Uniform among the graphs with these counts: Erdős and Rényi's G(n, m).
EdgeList erdos_renyi(NodeId nodes, std::size_t edges, Seed seed);

/// From a clique of `degree` + 1, each new node links to `degree` earlier ones, drawn by their
/// degree (Barabási and Albert 1999).
EdgeList preferential_attachment(NodeId nodes, Count degree, Seed seed);

/// A ring in which each node links to the next `degree`; each link's far end then moves to a random
/// node with chance `rewire` (Watts and Strogatz 1998).
EdgeList small_world(NodeId nodes, Count degree, double rewire, Seed seed);

/// A square lattice that does not wrap around.
EdgeList square_grid(NodeId side);

/// 5^levels nodes. One level is a clique of five; each further one adds four copies, whose
/// outermost nodes link to the first node (Ravasz and Barabási 2003).
EdgeList hierarchical_graph(Count levels);

/// Node v is in block v % blocks. The share `mixing` of the edges join two blocks.
EdgeList planted_blocks(NodeId nodes, std::size_t edges, BlockId blocks, double mixing, Seed seed);

/// The block of each node of such a graph. It refuses at once if the graph would be too large.
std::vector<BlockId> planted_partition(NodeId nodes, std::size_t edges, BlockId blocks);

/// Blocks of consecutive nodes, and the chance of a link between two nodes of any two blocks.
struct BlockMatrix {
  std::vector<Count> sizes;
  /// Row by row, and from row to column. Symmetric unless `directed`.
  std::vector<double> probabilities;
  bool directed = false;
};

/// Links each pair of distinct nodes independently: the stochastic block model (Holland, Laskey and
/// Leinhardt 1983). O(blocks^2 + m), parallel.
EdgeList stochastic_blocks(const BlockMatrix& matrix, Seed seed);

/// The block of each node of such a graph. It refuses at once if the graph would be too large.
std::vector<BlockId> stochastic_partition(const BlockMatrix& matrix);

}  // namespace topoforge
