// The construction of Havel and Hakimi, extended to groups, directions and levels. Each node in
// turn takes all of its links at once, from the nodes that have the most free ends. Serving the
// neediest first keeps the rest realisable, so with one group and no direction it never fails. Here
// a node can choose only among groups to which its own still has links left, and another node's
// need is the share of its free ends that those links will take. In an acyclic graph the nodes go
// by level, and take their incoming links from the levels below. A hierarchy with peers goes by
// degree, as its hubs leave each other little choice, and passes over nodes of a wrong level.
//
// With several groups the choice can turn out wrong. The ends that are then left over are matched
// at random, for repair to deal with.

#include "realise/greedy.hpp"

#include <bit>
#include <queue>

#include "base/sort.hpp"

namespace topoforge {
namespace {

constexpr Role opposite(Role role) {
  return std::array{two_way, incoming, outgoing}[role];
}

class GreedyBuilder {
 public:
  explicit GreedyBuilder(const PartCounts& part)
      : part_(part),
        rest_{.groups = part.groups,
              .two_way_links = part.two_way_links,
              .one_way_links = part.one_way_links},
        partners_(end_class(part.groups.size(), two_way)),
        offers_(partners_.size()),
        free_in_class_(partners_.size()),
        last_linked_to_(part.node_count(), no_node) {
    for (NodeRun run : part.runs) {
      const Count nodes = std::exchange(run.nodes, 1);
      rest_.runs.insert(rest_.runs.end(), nodes, run);
    }
    is_served_.resize(rest_.runs.size());
    list_partners(rest_.two_way_links, two_way);
    list_partners(rest_.one_way_links, outgoing);
  }

  Links build(Seed seed) {
    std::vector<NodeId> order = Partition::singletons(part_.node_count()).block_of;
    Random(seed).shuffle(order);
    const bool goes_by_level = part_.runs.front().level > 0 && part_.two_way_links.empty();
    std::ranges::stable_sort(order, {}, [&](NodeId node) {
      return std::pair(goes_by_level ? rest_.runs[node].level : 0, ~rest_.runs[node].degree());
    });
    goes_by_level ? serve_by_level(order) : serve_all(order);

    const Links rest = match_ends(rest_, seed);
    const auto rest_one_way = rest.list.edges.begin() + std::ptrdiff_t(rest.two_way_count);
    Links links(part_, two_way_links_);
    Buffer<Edge>& edges = links.list.edges;
    edges.insert(edges.end(), rest.list.edges.begin(), rest_one_way);
    edges.insert(edges.end(), one_way_links_.begin(), one_way_links_.end());
    edges.insert(edges.end(), rest_one_way, rest.list.edges.end());
    return links;
  }

 private:
  /// A class of ends that another has links to, and how many of those are left.
  struct Partner {
    std::size_t end_class;
    Count* links_left;
  };
  /// A heap of pack_key(free ends, node), so that the node with the most is on top.
  using Heap = std::priority_queue<std::uint64_t>;

  void list_partners(std::span<CountedEdge> pairs, Role role) {
    for (CountedEdge& pair : pairs) {
      const std::size_t from = end_class(pair.source, role);
      const std::size_t to = end_class(pair.target, opposite(role));
      partners_[from].push_back({to, &pair.count});
      if (from != to) partners_[to].push_back({from, &pair.count});
      free_in_class_[from] += pair.count;
      free_in_class_[to] += pair.count;
    }
  }

  Count& free_ends(NodeId node, Role role) {
    constexpr std::array members{&NodeRun::two_way, &NodeRun::outgoing, &NodeRun::incoming};
    return rest_.runs[node].*members[role];
  }

  /// Lets later nodes take the node's free ends.
  void offer(NodeId node, Role role) {
    if (free_ends(node, role) == 0) return;
    offers_[end_class(rest_.runs[node].group, role)].push(pack_key(free_ends(node, role), node));
  }

  void serve_all(std::span<const NodeId> order) {
    for (const NodeId node : order) {
      for (const Role role : all_roles) offer(node, role);
    }
    for (const NodeId node : order) {
      is_served_[node] = true;
      for (const Role role : roles_by_choice(node)) serve(node, role);
    }
  }

  /// Two nodes get one link at most, so the role with the fewest nodes to spare must choose first.
  std::array<Role, 3> roles_by_choice(NodeId node) {
    std::array<std::pair<std::int64_t, Role>, 3> spares{};
    for (const Role role : all_roles) {
      std::int64_t spare = -std::int64_t{free_ends(node, role)};
      if (spare != 0) {
        for (const Partner& partner : partners_[end_class(rest_.runs[node].group, role)]) {
          spare += std::min(*partner.links_left, Count(offers_[partner.end_class].size()));
        }
      }
      spares[role] = {spare, role};
    }
    std::ranges::sort(spares);
    return {spares[0].second, spares[1].second, spares[2].second};
  }

  void serve_by_level(std::span<const NodeId> order) {
    std::size_t offered = 0;
    for (const NodeId node : order) {
      while (rest_.runs[order[offered]].level < rest_.runs[node].level) {
        offer(order[offered++], outgoing);
      }
      serve(node, incoming);
    }
  }

  [[nodiscard]] bool suits_levels(NodeId node, Role role, NodeId other) const {
    const Count own = rest_.runs[node].level;
    const Count others = rest_.runs[other].level;
    return own == 0 || role == two_way || (role == outgoing ? own < others : others < own);
  }

  /// Gives the node as many of its links in one role as it can get.
  void serve(NodeId node, Role role) {
    if (free_ends(node, role) == 0) return;
    const std::size_t own_class = end_class(rest_.runs[node].group, role);
    const std::vector<Partner>& partners = partners_[own_class];
    const auto consider = [&](Count index) {
      const auto [other_class, links_left] = partners[index];
      if (*links_left == 0) return;
      Heap& offers = offers_[other_class];
      while (!offers.empty() && is_served_[low_half(offers.top())]) offers.pop();
      if (offers.empty()) return;
      const float need = static_cast<float>(high_half(offers.top())) *
                         static_cast<float>(*links_left) /
                         static_cast<float>(free_in_class_[other_class]);
      // Positive floats are in the order of their bits.
      neediest_.push_back(pack_key(std::bit_cast<Count>(need), index));
      std::ranges::push_heap(neediest_);
    };
    neediest_.clear();
    for (Count index = 0; index < partners.size(); ++index) consider(index);

    taken_.clear();
    while (free_ends(node, role) > 0 && !neediest_.empty()) {
      const Count index = low_half(neediest_.front());
      std::ranges::pop_heap(neediest_);
      neediest_.pop_back();
      Heap& offers = offers_[partners[index].end_class];
      const NodeId other = taken_.emplace_back(low_half(offers.top()));
      offers.pop();
      if (suits_levels(node, role, other) && std::exchange(last_linked_to_[other], node) != node) {
        --*partners[index].links_left;
        --free_in_class_[own_class];
        --free_in_class_[partners[index].end_class];
        --free_ends(node, role);
        --free_ends(other, opposite(role));
        (role == two_way ? two_way_links_ : one_way_links_)
            .push_back(role == incoming ? Edge{other, node} : Edge{node, other});
      }
      consider(index);
    }
    for (const NodeId other : taken_) offer(other, opposite(role));
  }

  const PartCounts& part_;
  /// The ends and links that are still free, with a run for each node.
  PartCounts rest_;
  /// All three by class of ends.
  std::vector<std::vector<Partner>> partners_;
  std::vector<Heap> offers_;
  std::vector<Count> free_in_class_;
  /// A heap of pack_key(need, index) of the partners of the node that is being served.
  std::vector<std::uint64_t> neediest_;
  std::vector<bool> is_served_;
  std::vector<NodeId> last_linked_to_;
  std::vector<NodeId> taken_;
  std::vector<Edge> two_way_links_;
  std::vector<Edge> one_way_links_;
};

}  // namespace

Links construct_greedily(const PartCounts& part, Seed seed) {
  if (!part.sibling_links.empty()) return build_siblings_apart(part, seed, construct_greedily);
  return GreedyBuilder(part).build(seed);
}

}  // namespace topoforge
