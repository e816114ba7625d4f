// Learns where nodes are without keeping any node's place. The places are halved again and again
// across their main axis, where that leaves the two halves tightest, until areas of a few
// nodes are left. An area keeps only its mean and covariance. Those are rounded and widened, since
// the nodes of an area may all be in one building.

#include "model/attributes/geography.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <numeric>

#include "graph/components.hpp"
#include "measure/links/path_lengths.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// Smaller areas make a sample look more like the original, and share more of its links. Made-up
/// places get the smallest, as an area that joins two sites would hide the latency between them.
std::size_t least_nodes_per_area(std::size_t nodes, Space space) {
  constexpr std::size_t most_areas = 50'000;
  return std::max(std::clamp<std::size_t>(nodes / 16, 4, space == Space::latency ? 4 : 8),
                  nodes / most_areas);
}

/// Means are rounded to about this share of the mean length of a link.
constexpr double blur_per_length = 0.05;
/// With fewer of the nodes placed, most places would be guesses.
constexpr double least_placed_share = 0.2;
constexpr std::size_t most_path_sources = 1000;

using Point = Eigen::Vector3d;

class AreaFinder {
 public:
  AreaFinder(const Places& places, Space space, double blur)
      : places_(places),
        blur_(blur),
        least_nodes_(least_nodes_per_area(places.of_node.size(), space)) {}

  /// Adds the areas of these nodes, which it reorders, and sets `area_of` for them.
  void divide(std::vector<NodeId> all, std::span<const NodeId> id_of, Geography& geography) const {
    for (std::vector<std::span<NodeId>> waiting{all}; !waiting.empty();) {
      const std::span<NodeId> nodes = waiting.back();
      waiting.pop_back();
      const auto [mean, covariance] = moments_of(nodes);
      if (nodes.size() >= 2 * least_nodes_) {
        const std::size_t first = split(nodes, mean, covariance);
        waiting.insert(waiting.end(), {nodes.subspan(first), nodes.first(first)});
        continue;
      }
      for (const NodeId node : nodes)
        geography.area_of[id_of[node]] = static_cast<Count>(geography.areas.size());
      geography.areas.push_back(blurred(mean, covariance));
    }
  }

 private:
  [[nodiscard]] Point point_of(NodeId node) const { return Point(places_.of_node[node].data()); }

  [[nodiscard]] std::pair<Point, Eigen::Matrix3d> moments_of(std::span<const NodeId> nodes) const {
    const auto count = static_cast<double>(nodes.size());
    Point mean = Point::Zero();
    for (const NodeId node : nodes) mean += point_of(node) / count;
    Eigen::Matrix3d covariance = Eigen::Matrix3d::Zero();
    for (const NodeId node : nodes)
      covariance += (point_of(node) - mean) * (point_of(node) - mean).transpose() / count;
    return {mean, covariance};
  }

  /// Sorts the nodes along their main axis, and returns how many go to the first half.
  [[nodiscard]] std::size_t split(std::span<NodeId> nodes, const Point& mean,
                                  const Eigen::Matrix3d& covariance) const {
    const Point axis =
        Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>(covariance).eigenvectors().col(2);
    std::vector<std::pair<double, NodeId>> along;
    along.reserve(nodes.size());
    for (const NodeId node : nodes) along.emplace_back(axis.dot(point_of(node) - mean), node);
    std::ranges::sort(along);
    std::ranges::transform(along, nodes.begin(), &std::pair<double, NodeId>::second);
    // Very uneven halves would make the work quadratic.
    const std::size_t least = std::max(least_nodes_, nodes.size() / 32);
    std::pair<double, std::size_t> best{0, nodes.size() / 2};
    double sum = 0;
    for (std::size_t first = 1; first + least <= nodes.size(); ++first) {
      sum += along[first - 1].first;
      const double between = ratio(sum * sum, first * (nodes.size() - first));
      if (first >= least && between > best.first) best = {between, first};
    }
    return best.second;
  }

  [[nodiscard]] Area blurred(const Point& mean, const Eigen::Matrix3d& covariance) const {
    const double floor = blur_ * blur_ / 4 + 1e-12 * covariance.trace();
    const Eigen::Matrix3d spread =
        (covariance + floor * Eigen::Matrix3d::Identity()).llt().matrixL();
    const auto coarse = [&](double value) { return blur_ * std::round(value / blur_) + 0.0; };
    const auto fine = [&](int row, int column) { return coarse(4 * spread(row, column)) / 4; };
    return {coarse(mean.x()), coarse(mean.y()), coarse(mean.z()), fine(0, 0), fine(1, 0),
            fine(1, 1),       fine(2, 0),       fine(2, 1),       fine(2, 2)};
  }

  const Places& places_;
  double blur_;
  std::size_t least_nodes_;
};

PathTargets path_targets(NodeId nodes, std::span<const Edge> links,
                         std::span<const double> lengths) {
  const std::size_t sources =
      std::clamp<std::size_t>(2'000'000 / links.size(), 64, most_path_sources);
  const PathLengths paths = measure_path_lengths(nodes, links, lengths, {.most_sources = sources});
  return std::isnan(paths.mean.value) ? PathTargets()
                                      : PathTargets{paths.mean.value, paths.percentile_95.value};
}

void measure_distances(const EdgeList& graph, const Places& all_places, Geography& geography) {
  EdgeList largest = without_direction(graph);
  Places places{all_places.surface};
  for (const NodeId node :
       keep_largest_component(largest, find_components(largest.node_count, largest.edges)))
    places.of_node.push_back(all_places.of_node[node]);
  const std::vector<double> lengths = lengths_of(largest.edges, places);
  const double total = std::reduce(lengths.begin(), lengths.end());
  if (total == 0) return;
  geography.mean_length = ratio(total, lengths.size());
  for (const double length : lengths)
    geography.mean_log_length += ratio(log_length(length, geography.mean_length), lengths.size());
  geography.paths = path_targets(largest.node_count, largest.edges, lengths);
  geography.mean_distance = mean_direct_distance(places, 0).value;
}

/// Empty unless links have latencies of their own, and not all the same. The mean stands in for one
/// that is missing.
std::vector<double> differing_latencies(const LoadedGraph& loaded,
                                        const std::optional<Places>& places) {
  if (numbers_of(loaded.edge_attributes, "latency_ms").empty()) return {};
  std::vector<double> latencies =
      link_latencies(loaded.graph.edges, loaded.edge_attributes, places);
  Moments known;
  for (const double latency : latencies) {
    if (!std::isnan(latency)) known.add(latency);
  }
  if (known.count() < 2 || known.standard_error() == 0) return {};
  std::ranges::replace_if(
      latencies, [](double latency) { return std::isnan(latency); }, known.mean());
  return latencies;
}

std::optional<Places> usable_places(const LoadedGraph& loaded) {
  std::optional<Places> places = given_places(loaded.node_attributes);
  if (!places || ratio(std::ranges::count_if(places->of_node, is_somewhere),
                       places->of_node.size()) < least_placed_share) {
    return std::nullopt;
  }
  place_the_rest(*places, loaded.graph.edges);
  return places;
}

}  // namespace

std::vector<double> lengths_of(std::span<const Edge> links, const Places& places) {
  std::vector<double> lengths;
  lengths.reserve(links.size());
  for (const auto [source, target] : links) lengths.push_back(places.distance(source, target));
  return lengths;
}

void add_areas(const Places& places, std::span<const NodeId> id_of, Geography& geography) {
  const double blur = geography.mean_length > 0 ? blur_per_length * geography.mean_length : 1;
  AreaFinder(places, geography.space, std::exp2(std::round(std::log2(blur))))
      .divide(Partition::singletons(static_cast<Count>(places.of_node.size())).block_of, id_of,
              geography);
}

std::optional<Geography> learn_geography(const LoadedGraph& loaded, std::span<const NodeId> id_of) {
  const EdgeList& graph = loaded.graph;
  std::optional<Places> places = usable_places(loaded);
  Geography geography{.space = !places                             ? Space::latency
                               : places->surface == Surface::earth ? Space::earth
                                                                   : Space::plane};
  if (const auto latencies = differing_latencies(loaded, places); !latencies.empty()) {
    geography.latencies = path_targets(graph.node_count, graph.edges, latencies);
    if (!places) places = embed(graph.node_count, graph.edges, latencies);
  }
  if (!places) return std::nullopt;
  measure_distances(graph, *places, geography);
  geography.area_of.resize(graph.node_count);
  add_areas(*places, id_of, geography);
  return geography;
}

}  // namespace topoforge
