// Noisy counts contradict each other, and may be those of no graph. So they are not stored as they
// are: a graph is built that comes close to them, and its counts, which agree, make the model.
//
// The links between blocks are scaled until they add up to each block's degrees (iterative
// proportional fitting). Nodes then take their links by falling degree, as in the Havel-Hakimi
// algorithm, so that hubs find enough partners. In a directed graph each link then gets its
// direction by the counts of its two blocks. Last, swaps connect the result.

#include "privacy/stand_in.hpp"

#include <Eigen/Core>
#include <algorithm>

#include "graph/components.hpp"
#include "privacy/degree_estimates.hpp"
#include "realise/connect.hpp"

namespace topoforge {
namespace {

using Matrix = Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Moves each row to the nearest one that has the same sum and no negative count. Only raising the
/// negative ones to 0 would turn the noise in the empty cells into links.
void remove_negatives(Matrix& counts) {
  for (auto row : counts.rowwise()) {
    const double sum = std::max(row.sum(), 0.0);
    row = row.max(0);
    for (Eigen::Index round = 0; round < row.size() && row.sum() > sum + 0.01; ++round) {
      row = (row - (row.sum() - sum) / static_cast<double>((row > 0).count())).max(0);
    }
  }
}

/// The released links from each block to each, of which `two_way` is symmetric.
struct BlockLinks {
  BlockLinks(const Release& release, BlockId blocks, bool directed)
      : two_way(blocks, blocks), one_way(Matrix::Zero(blocks, blocks)) {
    const auto count_at = [&](std::size_t row, std::size_t column) {
      return static_cast<double>(release.values[row * blocks + column]);
    };
    for (BlockId row = 0; row < blocks; ++row) {
      for (BlockId column = 0; column < blocks; ++column) {
        two_way(row, column) = count_at(std::min(row, column), std::max(row, column));
        if (directed) one_way(row, column) = count_at(blocks + row, column);
      }
    }
    remove_negatives(two_way);
    two_way = ((two_way + two_way.transpose()) / 2).eval();
    remove_negatives(one_way);
  }

  Matrix two_way;
  Matrix one_way;
};

/// The ends that each block has on links to each, so that inner links count twice.
Matrix fit_ends(const BlockLinks& released, std::span<const Count> degrees,
                const Partition& partition) {
  constexpr double least_ends = 0.1;
  constexpr int rounds = 30;
  Eigen::ArrayXd wanted = Eigen::ArrayXd::Zero(partition.blocks);
  Eigen::VectorXd sizes = Eigen::VectorXd::Zero(partition.blocks);
  for (NodeId node = 0; node < degrees.size(); ++node) {
    wanted[partition.block_of[node]] += degrees[node];
    ++sizes[partition.block_of[node]];
  }
  Matrix room = (sizes * sizes.transpose()).array();
  room.matrix().diagonal() -= sizes;

  Matrix ends = released.two_way + released.one_way + released.one_way.transpose() + least_ends;
  ends.matrix().diagonal() += released.two_way.matrix().diagonal();
  for (int round = 0; round < rounds; ++round) {
    const Eigen::VectorXd factors = (wanted / ends.rowwise().sum().max(least_ends)).sqrt();
    ends = (ends * (factors * factors.transpose()).array()).min(room);
  }
  return ends;
}

/// An index drawn by the weights, which must have a positive sum.
template <class Weights>
Count draw_index(const Weights& weights, Random& random) {
  double left = random.unit() * weights.sum();
  Count last = 0;
  for (Count index = 0; index < weights.size() && left >= 0; ++index) {
    if (weights[index] > 0) left -= weights[last = index];
  }
  return last;
}

/// Gives one node after another all its links. An earlier node has no free ends left, so a link can
/// repeat only one that was made in the same turn.
class Matcher {
 public:
  Matcher(std::span<const Count> degrees, const Partition& partition, Matrix ends)
      : block_of_(partition.block_of),
        ends_left_(std::move(ends)),
        free_ends_(degrees.begin(), degrees.end()),
        pools_(partition.blocks),
        last_partner_(degrees.size(), no_node) {
    for (NodeId node = 0; node < degrees.size(); ++node) {
      std::vector<NodeId>& pool = pools_[block_of_[node]];
      pool.insert(pool.end(), degrees[node], node);
    }
  }

  void link(NodeId node, Buffer<Edge>& edges, Random& random) {
    // Once a block has had its share it is still a last resort, since degrees matter more.
    constexpr double last_resort = 1e-6;
    Count wanted = std::exchange(free_ends_[node], 0);
    if (wanted == 0) return;
    const BlockId own = block_of_[node];
    weights_ = ends_left_.row(own).max(last_resort);
    for (std::size_t open = pools_.size(); wanted > 0 && open > 0;) {
      const BlockId block = draw_index(weights_, random);
      const NodeId partner = take_end(pools_[block], node, random);
      if (partner == no_node) {
        weights_[block] = 0;
        --open;
        continue;
      }
      edges.push_back({node, partner});
      --wanted;
      --ends_left_(own, block);
      --ends_left_(block, own);
      weights_[block] = std::max(ends_left_(own, block), last_resort);
    }
    for (const NodeId other : set_aside_) pools_[block_of_[other]].push_back(other);
    set_aside_.clear();
  }

 private:
  /// A node of the pool, drawn by its free ends, that `node` has no link to; or no_node.
  NodeId take_end(std::vector<NodeId>& pool, NodeId node, Random& random) {
    while (!pool.empty()) {
      const NodeId other = std::exchange(pool[random.below(pool.size())], pool.back());
      pool.pop_back();
      if (free_ends_[other] == 0) continue;
      if (std::exchange(last_partner_[other], node) != node) {
        --free_ends_[other];
        return other;
      }
      set_aside_.push_back(other);
    }
    return no_node;
  }

  std::span<const BlockId> block_of_;
  Matrix ends_left_;
  std::vector<Count> free_ends_;
  /// Each block's nodes, once for each free end. Those that have had their turn go when drawn.
  std::vector<std::vector<NodeId>> pools_;
  std::vector<NodeId> last_partner_;
  std::vector<NodeId> set_aside_;
  Eigen::ArrayXd weights_;
};

/// Makes each link two-way or one-way, by the counts of its blocks.
void direct_links(Links& links, const BlockLinks& released, Random& random) {
  // Two blocks without any released links follow the graph as a whole.
  const double one_way = released.one_way.sum() / 2 + 1;
  Eigen::Array3d overall(released.two_way.sum() / 2 + 1, one_way, one_way);
  overall /= 100 * overall.sum();
  Buffer<Edge> two_ways;
  Buffer<Edge> one_ways;
  for (const auto [source, target] : links.list.edges) {
    const BlockId from = links.group_of[source];
    const BlockId to = links.group_of[target];
    const Eigen::Array3d counts(released.two_way(from, to) * (from == to ? 2 : 1),
                                released.one_way(from, to), released.one_way(to, from));
    const Count role = draw_index((counts + overall).eval(), random);
    (role == two_way ? two_ways : one_ways)
        .push_back(role == incoming ? Edge{target, source} : Edge{source, target});
  }
  links.two_way_count = two_ways.size();
  links.list.edges = std::move(two_ways);
  links.list.edges.insert(links.list.edges.end(), one_ways.begin(), one_ways.end());
}

/// Links that are directed one by one leave most nodes both sending and receiving, where real
/// clients only send. So nodes of a block trade ends of different roles until it has the released
/// mixing. That keeps their degrees and the counts between blocks.
void fit_mixing(Links& links, const Release& mixing, Random& random) {
  constexpr std::size_t attempts_per_end = 8;
  EdgeSwapper swapper = links.swapper();
  std::vector<std::array<int, 3>> roles(links.list.node_count);
  for (End end = 0; end < swapper.end_count(); ++end)
    ++roles[swapper.node_at(end)][swapper.role_of(end)];
  const auto mixing_of = [](const std::array<int, 3>& ends) {
    return ends[two_way] + std::min(ends[outgoing], ends[incoming]);
  };
  std::vector<std::int64_t> lacks = mixing.values;
  for (NodeId node = 0; node < roles.size(); ++node)
    lacks[links.group_of[node]] -= mixing_of(roles[node]);

  const auto ends =
      group_by_key<End>(swapper.end_count(), lacks.size(), [&](std::size_t end, const auto& emit) {
        emit(swapper.group_of(static_cast<End>(end)), static_cast<End>(end));
      });
  for (BlockId block = 0; block < ends.size(); ++block) {
    std::int64_t& lack = lacks[block];
    for (std::size_t left = attempts_per_end * ends.size_of(block); left > 0 && lack != 0; --left) {
      const End first = random.pick(ends[block]);
      const End second = random.pick(ends[block]);
      if (swapper.role_of(first) == swapper.role_of(second)) continue;
      const auto after_trade = [&](End given, End taken) {
        std::array<int, 3> own = roles[swapper.node_at(given)];
        --own[swapper.role_of(given)];
        ++own[swapper.role_of(taken)];
        return own;
      };
      auto& one = roles[swapper.node_at(first)];
      auto& other = roles[swapper.node_at(second)];
      const auto new_one = after_trade(first, second);
      const auto new_other = after_trade(second, first);
      const int gain =
          mixing_of(new_one) + mixing_of(new_other) - mixing_of(one) - mixing_of(other);
      if (std::abs(lack - gain) >= std::abs(lack) || !swapper.allows(first, second)) continue;
      swapper.swap(first, second);
      one = new_one;
      other = new_other;
      lack -= gain;
    }
  }
}

/// Links small components to the largest, until there are none or the graph has `most_links`.
void attach_components(EdgeList& list, std::size_t most_links, Random& random) {
  if (list.edges.size() >= most_links) return;
  const Components components = find_components(list.node_count, list.edges);
  const std::vector<NodeId> largest = components.nodes_of_largest();
  std::vector<bool> is_attached(components.count());
  is_attached[components.largest] = true;
  for (NodeId node = 0; node < list.node_count && list.edges.size() < most_links; ++node) {
    if (is_attached[components.component_of[node]]) continue;
    is_attached[components.component_of[node]] = true;
    list.edges.push_back({node, random.pick(largest)});
  }
}

/// Connects the graph by swaps that keep the counts between blocks, or else by swaps that keep only
/// the degrees. New links are added where it has too few, and where swaps fail.
void join_components(Links& links, Random& random) {
  constexpr std::size_t rounds = 4;
  links.connectivity = Connectivity::weak;
  const auto connect_by_swaps = [&] {
    EdgeSwapper swapper = links.swapper();
    return connect(links, swapper, random, rounds);
  };
  attach_components(links.list, links.list.node_count - 1, random);
  if (connect_by_swaps()) return;
  std::ranges::fill(links.group_of, 0);
  if (!connect_by_swaps()) attach_components(links.list, max_edges, random);
}

}  // namespace

EdgeList build_stand_in(std::span<const Count> degrees, const Partition& partition,
                        const Release& block_links, const std::optional<Release>& mixing,
                        Random& random) {
  const bool directed = mixing.has_value();
  const BlockLinks released(block_links, partition.blocks, directed);
  Matcher matcher(degrees, partition, fit_ends(released, degrees, partition));
  Links links;
  links.list.node_count = static_cast<NodeId>(degrees.size());
  for (const NodeId node :
       falling_order(std::vector<std::int64_t>(degrees.begin(), degrees.end()))) {
    matcher.link(node, links.list.edges, random);
  }
  // A model must have an edge, and a refusal would be of no use to anyone.
  if (links.list.edges.empty()) links.list.edges.push_back({0, 1});

  // Isolated nodes stay out of the steps that follow.
  const Degrees matched = count_degrees(links.list);
  std::vector<NodeId> linked;
  for (NodeId node = 0; node < degrees.size(); ++node) {
    if (matched.out[node] == 0) continue;
    linked.push_back(node);
    links.group_of.push_back(partition.block_of[node]);
  }
  keep_nodes(links.list, linked);
  links.two_way_count = links.list.edges.size();
  if (directed) {
    direct_links(links, released, random);
    fit_mixing(links, *mixing, random);
  }
  join_components(links, random);

  EdgeList graph{static_cast<NodeId>(degrees.size()), directed};
  links.append_edges(graph.edges, directed, linked);
  simplify(graph);
  return graph;
}

}  // namespace topoforge
