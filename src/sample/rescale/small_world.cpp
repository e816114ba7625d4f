// Resizes a small world by copying. A link belongs to its end of lower rank, and each copy of that
// node repeats it, to some copy of the higher end. So a copy has its model's providers and its
// place in a tree or a core. Hubs get fewer copies than other nodes do, and each then draws more
// links. Fractions of copies are pooled among similar nodes, which is all that happens in
// shrinking. With one copy of each node the network is unchanged, so near sizes give near networks.

#include "sample/rescale/small_world.hpp"

#include <algorithm>
#include <numeric>

#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

using Kind = Network::Kind;
using Link = Network::Link;

/// The largest degree scales as the size to this power, as in preferential attachment.
constexpr double hub_growth = 0.5;
/// A hierarchy's clique shrinks as the size to this power, and does not grow.
constexpr double clique_shrinkage = 0.2;

/// From 0 for a node that is no hub to 1 for the upper half of the hubs, by the logarithm of the
/// degree.
std::vector<double> hubness_of(const Adjacency& graph) {
  const double least = least_hub_degree(graph);
  std::vector<double> hubness;
  for (NodeId node = 0; node < graph.size(); ++node)
    hubness.push_back(std::log(std::max(graph.size_of(node) / least, 1.0)));
  const double top = std::max(std::ranges::max(hubness) / 2, 1.0);
  for (double& share : hubness) share = std::min(share / top, 1.0);
  return hubness;
}

/// Which new nodes stand for each old one.
class Copies {
 public:
  Copies(const Network& network, const Adjacency& graph, NodeId nodes) : shares_(network.size()) {
    const std::vector<double> hubness = hubness_of(graph);
    const double factor = ratio(nodes, network.size());
    std::vector<double> weights;
    weights.reserve(hubness.size());
    for (const double share : hubness) weights.push_back(std::pow(factor, -hub_growth * share));
    scale_ = nodes / std::reduce(weights.begin(), weights.end());
    for (NodeId node = 0; node < network.size(); ++node) {
      shares_[node] = {scale_ * weights[node], static_cast<NodeId>(models.size()), 0};
      models.insert(models.end(), static_cast<std::size_t>(shares_[node].copies), node);
    }

    // Similar nodes are neighbours in this order. Large hubs are too few to keep to their blocks.
    std::vector<NodeId> order(network.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater(), [&](NodeId node) {
      const Network::Node& own = network.nodes[node];
      return std::array{own.colour, hubness[node] == 1 ? no_node : own.block, own.rank};
    });
    auto pooled = static_cast<double>(models.size());
    models.resize(nodes, no_node);
    for (const NodeId node : order) {
      Share& share = shares_[node];
      share.pool = pooled;
      pooled += share.copies - std::floor(share.copies);
      // A pool takes after its highest node, so that links to it still lead upwards.
      const NodeId first = share.copies < 1 ? at(node, 0) : static_cast<NodeId>(share.pool);
      for (NodeId pool = first; pool < std::min<double>(pooled, nodes); ++pool) {
        if (models[pool] == no_node || network.nodes[node].rank > network.nodes[models[pool]].rank)
          models[pool] = node;
      }
    }
  }

  /// The copy at a place from 0 to 1 among those of a node.
  [[nodiscard]] NodeId at(NodeId node, double place) const {
    const auto [copies, first, pool] = shares_[node];
    // Less than one copy goes whole to its last pool, so that hardly shrinking hardly changes it.
    const double past_whole = copies < 1 ? copies - 1e-9 : place * copies - std::floor(copies);
    const double copy = past_whole < 0 ? first + place * copies : pool + past_whole;
    return static_cast<NodeId>(std::min(copy, static_cast<double>(models.size() - 1)));
  }

  /// The factor on a node's degree.
  [[nodiscard]] double growth(NodeId node) const { return scale_ / shares_[node].copies; }

  /// For each new node, the old one whose traits and links it has.
  std::vector<NodeId> models;

 private:
  struct Share {
    double copies;
    NodeId first;
    /// Where its fraction of a copy begins, counted in new nodes.
    double pool;
  };
  std::vector<Share> shares_;
  /// The copies of a node that is no hub.
  double scale_;
};

/// Whether each link is on a triangle.
std::vector<bool> find_triangle_links(const Network& network, Adjacency graph) {
  for (NodeId node = 0; node < graph.size(); ++node) std::ranges::sort(graph[node]);
  std::vector<bool> is_on_triangle;
  for (auto [few, many, kind] : network.links) {
    if (graph.size_of(few) > graph.size_of(many)) std::swap(few, many);
    const std::span<const NodeId> others = graph[many];
    is_on_triangle.push_back(std::ranges::any_of(
        graph[few], [&](NodeId node) { return std::ranges::binary_search(others, node); }));
  }
  return is_on_triangle;
}

/// Makes the highest nodes a clique of peers. Those that should have a provider and have none, and
/// the copies of the clique that it has no room for, become its customers.
void restore_clique(Network& resized, const Network& network, std::span<const NodeId> models,
                    Random& random) {
  const auto members = std::ranges::count(network.nodes, true, &Network::Node::is_in_clique);
  if (members == 0) return;
  const double factor = std::min(ratio(resized.size(), network.size()), 1.0);
  const double wanted = static_cast<double>(members) * std::pow(factor, clique_shrinkage);
  std::vector<NodeId> clique(resized.size());
  std::iota(clique.begin(), clique.end(), 0);
  // First copies come before second ones.
  std::ranges::stable_sort(clique, std::greater(), [&](NodeId node) {
    return std::pair(node == 0 || models[node] != models[node - 1], resized.nodes[node].rank);
  });
  clique.resize(std::lround(std::clamp(wanted, 1.0, std::sqrt(resized.size()))));
  for (Network::Node& node : resized.nodes) node.is_in_clique = false;
  for (const NodeId member : clique) {
    resized.nodes[member].is_in_clique = true;
    resized.nodes[member].rank = network.size();
  }
  std::erase_if(resized.links, [&](const Link& link) {
    return resized.nodes[link.source].is_in_clique && resized.nodes[link.target].is_in_clique;
  });
  resized.simplify();

  const auto find_customers = [](const Network& of) {
    std::vector<bool> is_customer(of.size());
    for (const Link& link : of.links) {
      if (link.kind == Kind::one_way) is_customer[link.target] = true;
    }
    return is_customer;
  };
  const std::vector<bool> was_customer = find_customers(network);
  const std::vector<bool> is_customer = find_customers(resized);
  std::vector<Link> added;
  for (NodeId node = 0; node < resized.size(); ++node) {
    if (resized.nodes[node].is_in_clique) {
      for (const NodeId peer : clique) added.push_back({node, peer, Kind::two_way});
    } else if (!is_customer[node] &&
               (was_customer[models[node]] || network.nodes[models[node]].is_in_clique)) {
      added.push_back({random.pick(clique), node, Kind::one_way});
    }
  }
  // Of repeated links the first stays.
  resized.links.insert(resized.links.begin(), added.begin(), added.end());
}

}  // namespace

Network resize_small_world(const Network& network, NodeId nodes, Random& random) {
  const Graph graph(network.without_direction());
  const Copies copies(network, graph.out(), nodes);
  const Groups<Count> copies_of = group_indices(copies.models, network.size());
  const std::vector<bool> is_on_triangle = find_triangle_links(network, graph.out());
  std::vector<double> offsets(network.size());
  for (double& offset : offsets) offset = random.unit();

  Network resized = network.blank();
  for (const NodeId model : copies.models) resized.nodes.push_back(network.nodes[model]);
  for (std::size_t index = 0; index < network.links.size(); ++index) {
    const auto [source, target, kind] = network.links[index];
    const bool is_source_lower = network.nodes[source].rank < network.nodes[target].rank;
    const auto [lower, higher] = is_source_lower ? Edge{source, target} : Edge{target, source};
    // Triangles stay whole where their links keep to one place. The other links mix the copies.
    const double turn = is_on_triangle[index] ? 0 : random.unit();
    const std::span<const Count> own = copies_of[lower];
    // Grown hubs need more links among each other too.
    const auto repeats =
        network.is_tree() ? 1 : static_cast<std::size_t>(copies.growth(lower) + random.unit());
    const std::size_t count = std::max<std::size_t>(repeats, 1) * own.size();
    for (std::size_t made = 0; made < count; ++made) {
      const NodeId copy = own[made % own.size()];
      const double place = (static_cast<double>(made % own.size()) + offsets[lower]) /
                               static_cast<double>(own.size()) +
                           ratio(made / own.size(), count / own.size()) + turn;
      const NodeId other = copies.at(higher, place - std::floor(place));
      if (resized.nodes[other].colour != network.nodes[higher].colour) continue;
      resized.links.push_back(is_source_lower ? Link{copy, other, kind} : Link{other, copy, kind});
    }
  }
  restore_clique(resized, network, copies.models, random);
  resized.connect(random);
  resized.simplify();
  return resized;
}

}  // namespace topoforge
