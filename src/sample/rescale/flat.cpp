// Resizes a flat network as one would a map. A smaller one is a piece cut out of it. A larger one
// is a square of copies and one such piece, sewn together where they face each other. A stitch
// swaps the ends of two links, and so keeps all degrees. The more stitches a seam has, the further
// inland they reach and the shorter paths get, so their number can be sought by bisection.

#include "sample/rescale/flat.hpp"

#include <algorithm>
#include <numeric>

#include "graph/union_find.hpp"
#include "measure/failure/cuts.hpp"
#include "measure/local/cores.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

using Link = Network::Link;

double share_of_bridges(const Network& network) {
  return ratio(find_cuts(Graph(network.without_direction()).out()).bridges, network.links.size());
}

/// Of the balls of so many nodes around some centres, the one that best keeps the mean degree and
/// the share of bridges, and has the mean hops. The links that its rim lost are made up.
Network cut_out(const Network& network, NodeId nodes, double hops, Random& random) {
  const Graph graph(network.without_direction());
  const double edges = ratio(network.edge_count(), network.size()) * nodes;
  const double bridges = share_of_bridges(network);
  Network best;
  double least_miss = INFINITY;
  for (NodeId tries = std::clamp<NodeId>(200'000 / nodes, 2, 24); tries > 0; --tries) {
    const Search search(graph.out(), {random.below(network.size())});
    Network ball = network.blank();
    std::vector<NodeId> place_of(network.size(), no_node);
    for (const NodeId node : std::span(search.order).first(nodes)) {
      place_of[node] = ball.size();
      ball.nodes.push_back(network.nodes[node]);
    }
    for (const auto [source, target, kind] : network.links) {
      if (std::max(place_of[source], place_of[target]) != no_node)
        ball.links.push_back({place_of[source], place_of[target], kind});
    }
    if (nodes == 1) return ball;
    double miss = std::abs(static_cast<double>(ball.edge_count()) / edges - 1);
    if (!network.is_tree()) ball.set_edge_count(std::llround(edges), true, random);
    miss += std::abs(ball.mean_hops() / hops - 1) + 3 * std::abs(share_of_bridges(ball) - bridges);
    if (miss >= least_miss) continue;
    least_miss = miss;
    best = std::move(ball);
  }
  return best;
}

/// The links of a tree, and otherwise those of the 2-core. If enough of them join two junctions,
/// then only those, as cutting a chain would lengthen the detours of all its links.
std::vector<Count> links_to_stitch(const Network& tile, const Graph& graph) {
  constexpr std::size_t enough = 12;
  const Onion onion = peel_onion(graph);
  const auto is_in_core = [&](NodeId node) { return tile.is_tree() || onion.coreness[node] > 1; };
  std::vector<bool> is_junction(tile.size());
  for (NodeId node = 0; node < tile.size(); ++node)
    is_junction[node] = std::ranges::count_if(graph.out()[node], is_in_core) > 2;
  std::vector<Count> in_core;
  std::vector<Count> between_junctions;
  for (Count index = 0; index < tile.links.size(); ++index) {
    const auto [source, target, kind] = tile.links[index];
    if (!is_in_core(source) || !is_in_core(target)) continue;
    in_core.push_back(index);
    if (is_junction[source] && is_junction[target]) between_junctions.push_back(index);
  }
  return tile.is_tree() || between_junctions.size() < enough ? in_core : between_junctions;
}

/// The links to stitch, in order along each of two axes.
struct Compass {
  explicit Compass(const Network& tile) {
    if (tile.links.empty()) return;
    const Graph graph(tile.without_direction());
    const std::vector<Count> links = links_to_stitch(tile, graph);
    const Search west(graph.out(), {Search(graph.out(), {0}).order.back()});
    const Search east(graph.out(), {west.order.back()});
    const NodeId aside = std::ranges::max(west.order, {}, [&](NodeId node) {
      return west.hops[node] * std::int64_t{east.hops[node]};
    });
    const Search north(graph.out(), {aside});
    const Search south(graph.out(), {north.order.back()});
    const auto sort_along = [&](std::vector<Count>& axis, const Search& from, const Search& to) {
      axis = links;
      std::ranges::stable_sort(axis, {}, [&](Count index) {
        const auto [source, target, kind] = tile.links[index];
        return from.hops[source] + from.hops[target] - to.hops[source] - to.hops[target];
      });
    };
    sort_along(axes[0], west, east);
    sort_along(axes[1], north, south);
  }

  std::array<std::vector<Count>, 2> axes;
};

class Quilt {
 public:
  /// The last tile is `rest`, unless that is empty.
  Quilt(const Network& tile, const Network& rest, Count copies, bool is_line)
      : tile_(tile), compasses_{Compass(tile), Compass(rest)}, copies_(copies), all_(tile.blank()) {
    for (Count copy = 0; copy < copies; ++copy) all_.append(tile);
    all_.append(rest);
    const Count tiles = copies + Count{rest.size() > 0};
    const auto width = is_line ? tiles : static_cast<Count>(std::ceil(std::sqrt(tiles)));
    for (Count next = 1; next < tiles; ++next) {
      if (next % width > 0) seams_.push_back({next - 1, next, 0});
    }
    for (Count next = width; next < tiles; ++next) seams_.push_back({next - width, next, 1});
    // With ends of one colour first, a swap keeps the colours apart.
    for (Link& link : all_.links) {
      if (link.kind != Network::Kind::one_way && all_.nodes[link.source].colour != 0)
        std::swap(link.source, link.target);
    }
  }

  /// With so many links from each border drawn into the seams, on average.
  [[nodiscard]] Network sewn(double depth, Random random) const {
    Network quilt = all_;
    UnionFind joined(copies_ + 1);
    std::vector<bool> is_stitched(quilt.size());
    for (const Seam& seam : seams_) {
      const std::vector<Count>& from = compasses_[0].axes[seam.axis];
      const std::vector<Count>& to = compasses_[seam.to == copies_ ? 1 : 0].axes[seam.axis];
      const auto reach = static_cast<std::size_t>(depth + random.unit());
      const bool is_first = joined.join(seam.from, seam.to);
      const auto link_at = [&](Count tile, Count index) -> Link& {
        return quilt.links[tile * tile_.links.size() + index];
      };
      // Trees have no link to spare, and are tied by a new one.
      if (tile_.is_tree() || to.size() < 3) {
        if (!is_first) continue;
        Link link = link_at(seam.from, from[from.size() - 1 - std::min(reach, from.size() / 2)]);
        link.target = to.empty() ? seam.to * tile_.size()
                                 : link_at(seam.to, to[std::min(reach, to.size() / 2)]).target;
        quilt.links.push_back(link);
        continue;
      }
      // Stitches lie ever further apart, as few are needed to shorten paths.
      const std::size_t last = std::min({reach, from.size() / 2, to.size() / 2});
      for (std::size_t step = last + 1; step > 0; step = step * 2 / 3) {
        Link& near = link_at(seam.from, from[from.size() - step]);
        Link& far = link_at(seam.to, to[step - 1]);
        const std::array ends{near.source, near.target, far.source, far.target};
        if (std::ranges::any_of(ends, [&](NodeId node) { return is_stitched[node]; })) continue;
        for (const NodeId node : ends) is_stitched[node] = true;
        std::swap(near.target, far.target);
      }
    }
    quilt.connect(random);
    return quilt;
  }

 private:
  struct Seam {
    Count from;
    Count to;
    Count axis;
  };

  const Network& tile_;
  std::array<Compass, 2> compasses_;
  Count copies_;
  Network all_;
  std::vector<Seam> seams_;
};

}  // namespace

Network resize_flat(const Network& network, NodeId nodes, double hops, bool is_line,
                    Random& random) {
  if (nodes < network.size()) return cut_out(network, nodes, hops, random);
  const NodeId left = nodes % network.size();
  const double rest_hops = hops * std::pow(ratio(left, nodes), is_line ? 1 : 0.5);
  const Quilt quilt(network, left > 0 ? cut_out(network, left, rest_hops, random) : Network(),
                    nodes / network.size(), is_line);

  constexpr int most_steps = 10;
  constexpr double tolerance = 0.01;
  Network best;
  double least_miss = INFINITY;
  // The bounds are on the logarithm of 1 more than the depth.
  double low = 0;
  double high = std::log1p(ratio(network.links.size(), 2));
  for (int step = 0; step < most_steps && least_miss > tolerance; ++step) {
    const double middle = (low + high) / 2;
    Network sewn = quilt.sewn(std::expm1(middle), random);
    const double miss = sewn.mean_hops() / hops - 1;
    (miss > 0 ? low : high) = middle;
    if (std::abs(miss) >= least_miss) continue;
    least_miss = std::abs(miss);
    best = std::move(sewn);
  }
  return best;
}

}  // namespace topoforge
