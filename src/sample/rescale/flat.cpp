// Resizes a flat network as one would a map. A smaller one is a piece cut out of it. A larger one
// is a quilt of copies and one such piece. Either is spread over the whole of the original's map.

#include "sample/rescale/flat.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <numeric>

#include "draw/stress_layout.hpp"
#include "measure/failure/cuts.hpp"
#include "measure/failure/detours.hpp"
#include "sample/rescale/quilt.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// A piece of fewer nodes than this, or than this share of all, is too small to be sewn on.
constexpr NodeId least_tile_nodes = 12;
constexpr double least_tile_share = 0.02;
/// A quilt with more links than this is sewn as tightly as a smaller one needs.
constexpr std::size_t most_tried_links = 200'000;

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

/// Puts new nodes on links, where they open no short cycle and change the assortativity least. In a
/// bipartite network they must be leaves instead.
void add_nodes(Network& network, NodeId nodes, Random& random) {
  constexpr std::size_t rivals = 8;
  if (network.size() >= nodes) return;
  const EdgeList links = network.without_direction();
  const Graph graph(links);
  std::vector<std::size_t> drawn;
  std::vector<Edge> ends;
  while (drawn.size() < rivals * (nodes - network.size()))
    ends.push_back(links.edges[drawn.emplace_back(random.below(links.edges.size()))]);
  const std::vector<Count> detours = detours_of(graph.out(), ends);
  const double mean = network.branching() + 1;
  const auto harm = [&](std::size_t index) {
    const double source = graph.out().size_of(ends[index].source) - mean;
    const double target = graph.out().size_of(ends[index].target) - mean;
    return std::pair(detours[index] == 2 || detours[index] == 3,
                     std::abs((2 - mean) * (source + target) - source * target));
  };
  for (std::size_t first = 0; first < drawn.size(); first += rivals) {
    std::array<std::size_t, rivals> choice{};
    std::iota(choice.begin(), choice.end(), first);
    Network::Link& link = network.links[drawn[std::ranges::min(choice, {}, harm)]];
    const Network::Link onward{network.is_bipartite ? link.source : network.size(),
                               network.is_bipartite ? network.size() : link.target, link.kind};
    network.nodes.push_back(network.nodes[link.target]);
    if (!network.places.empty()) network.places.push_back(network.places[link.target]);
    if (!network.is_bipartite) link.target = onward.source;
    network.links.push_back(onward);
  }
}

/// Draws nodes toward their neighbours until the links are so short on average. Each link pulls
/// alike, or an ocean cable would draw its ends out to sea.
void shorten_links(Network& network, Surface surface, double mean_length) {
  constexpr int most_rounds = 60;
  constexpr double step = 0.25;
  // A node stays within so many mean lengths of where it was.
  constexpr double reach = 3;
  const std::vector<Place> homes = network.places;
  const Graph graph(network.without_direction());
  const double least_length = mean_length / 2;
  const auto arcs = static_cast<double>(2 * network.links.size());
  std::vector<Place>& places = network.places;
  for (int round = 0; round < most_rounds; ++round) {
    std::vector<Place> moved(places.size());
    double lengths = 0;
    for (NodeId node = 0; node < network.size(); ++node) {
      const Eigen::Vector3d own(places[node].data());
      Eigen::Vector3d pull = Eigen::Vector3d::Zero();
      double weights = 0;
      for (const NodeId other : graph.out()[node]) {
        const double length = distance_between(places[node], places[other], surface);
        const double weight = 1 / (length + least_length);
        pull += weight * (Eigen::Vector3d(places[other].data()) - own);
        weights += weight;
        lengths += length;
      }
      Eigen::Vector3d::Map(moved[node].data()) = own + step * pull / (weights + 1 / mean_length);
      const bool strays =
          squared_chord(moved[node], homes[node]) > std::pow(reach * mean_length, 2);
      moved[node] = strays ? places[node] : onto_surface(moved[node], surface);
    }
    if (lengths <= mean_length * arcs) return;
    places = std::move(moved);
  }
}

/// Lays tiles that are made of a network's nodes over its map, or over an even one if it has none.
class Tailor {
 public:
  Tailor(const Network& network, int dimension, const Locations* locations, Random& random)
      : network_(network), dimension_(dimension), locations_(locations), random_(random) {
    const std::vector<Position> positions = stress_layout(network.without_direction(), 1);
    drawing_.resize(std::ranges::max(network.nodes, {}, &Network::Node::origin).origin + 1);
    for (NodeId node = 0; node < network.size(); ++node)
      drawing_[network.nodes[node].origin] = {positions[node].real(), positions[node].imag(), 0};
  }

  Quilt quilt_of(std::span<const Network* const> tiles) {
    NodeId nodes = 0;
    for (const Network* tile : tiles) nodes += tile->size();
    return {tiles, drawing_, draw_map(nodes), dimension_, random_};
  }

 private:
  std::vector<Place> draw_map(NodeId nodes) {
    if (locations_ == nullptr) return even_map(nodes, dimension_, random_);
    std::vector<Place> map;
    for (std::size_t index = 0; index < nodes; ++index) {
      const NodeId origin = network_.nodes[index * network_.size() / nodes].origin;
      map.push_back(locations_->draw_place(origin, random_));
    }
    return map;
  }

  const Network& network_;
  int dimension_;
  const Locations* locations_;
  Random& random_;
  std::vector<Place> drawing_;
};

/// The tightness at which the quilt has the mean hops most nearly, by bisection.
double find_tightness(const Quilt& quilt, double hops, const Random& random) {
  constexpr int most_steps = 10;
  constexpr double tolerance = 0.01;
  std::pair<double, double> best{INFINITY, 1};
  double low = 0;
  double high = Quilt::most_tightness;
  for (int step = 0; step < most_steps && best.first > tolerance; ++step) {
    const double middle = (low + high) / 2;
    const double miss = quilt.sewn(middle, random).mean_hops() / hops - 1;
    (miss > 0 ? low : high) = middle;
    best = std::min(best, {std::abs(miss), middle});
  }
  return best.second;
}

Network sew_up(const Network& network, std::span<const Network* const> tiles, const FlatSize& size,
               const Locations* locations, Random& random) {
  Tailor tailor(network, size.dimension, locations, random);
  const Quilt quilt = tailor.quilt_of(tiles);
  const Random needle(random());
  const std::size_t tried = std::max<std::size_t>(most_tried_links / network.links.size(), 4);
  if (tiles.size() <= 2 * tried)
    return quilt.sewn(find_tightness(quilt, size.hops, needle), needle);
  const double hops =
      size.hops * std::pow(ratio(tried * network.size(), size.nodes), 1.0 / size.dimension);
  return quilt.sewn(find_tightness(tailor.quilt_of(tiles.first(tried)), hops, needle), needle);
}

}  // namespace

Network resize_flat(const Network& network, const FlatSize& size, const Locations* locations,
                    Random& random) {
  std::vector<const Network*> tiles(size.nodes / network.size(), &network);
  const NodeId left = size.nodes % network.size();
  Network piece;
  if (tiles.empty() || left >= std::max<double>(least_tile_nodes, least_tile_share * size.nodes)) {
    const double hops = size.hops * std::pow(ratio(left, size.nodes), 1.0 / size.dimension);
    tiles.push_back(&(piece = cut_out(network, left, hops, random)));
  }
  const bool stays_in_place = tiles.size() == 1 && (locations == nullptr || size.is_near);
  Network resized = stays_in_place ? *tiles[0] : sew_up(network, tiles, size, locations, random);
  if (locations == nullptr) {
    resized.places.clear();
  } else if (const double own_length = locations->geography().mean_length;
             own_length > 0 && !stays_in_place) {
    shorten_links(resized, locations->places().surface,
                  own_length * std::pow(ratio(network.size(), size.nodes), 1.0 / size.dimension));
  }
  add_nodes(resized, size.nodes, random);
  return resized;
}

}  // namespace topoforge
