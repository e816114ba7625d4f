// How bytes are spread over the arcs and hosts of a graph of flows.

#include "measure/links/traffic.hpp"

#include <algorithm>
#include <utility>

#include "measure/histogram.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// Pearson's, from the variances of the two and of their sum.
class Correlation {
 public:
  void add(double first, double second) {
    first_.add(first);
    second_.add(second);
    sum_.add(first + second);
  }
  [[nodiscard]] double value() const {
    const double one = first_.sd();
    const double other = second_.sd();
    return std::clamp(ratio(sum_.sd() * sum_.sd() - one * one - other * other, 2 * one * other),
                      -1.0, 1.0);
  }

 private:
  Moments first_;
  Moments second_;
  Moments sum_;
};

/// Equal values share the mean of their ranks.
std::vector<double> ranks_of(std::vector<double> values, Histogram histogram) {
  double below = 0;
  for (auto& [value, count] : histogram) count = std::exchange(below, below + count) + count / 2;
  for (double& value : values)
    value = std::ranges::lower_bound(histogram, value, {}, &CountedValue::value)->count;
  return values;
}

double top_share(const Histogram& histogram) {
  double left = std::max(1.0, std::floor(count_of(histogram) / 100));
  double sum = 0;
  for (auto bin = histogram.rbegin(); bin != histogram.rend() && left > 0; left -= bin++->count)
    sum += bin->value * std::min(left, bin->count);
  return ratio(sum, sum_of(histogram));
}

}  // namespace

std::vector<Count> opposite_arcs(const EdgeList& graph) {
  const Buffer<Edge>& arcs = graph.edges;
  std::vector<Count> opposites(arcs.size(), no_node);
  if (!graph.directed) return opposites;
  // The arcs are sorted, so the opposites that are sought in one node's list come up in its order.
  std::vector<Count> cursor(graph.node_count, no_node);
  for (auto index = static_cast<Count>(arcs.size()); index-- > 0;)
    cursor[arcs[index].source] = index;
  for (Count index = 0; index < arcs.size(); ++index) {
    const Edge opposite{arcs[index].target, arcs[index].source};
    Count& next = cursor[opposite.source];
    while (next < arcs.size() && arcs[next] < opposite) ++next;
    if (next < arcs.size() && arcs[next] == opposite) opposites[index] = next;
  }
  return opposites;
}

Traffic measure_traffic(const EdgeList& graph, std::span<const double> bytes) {
  Traffic traffic{histogram_of(bytes)};
  if (traffic.of_arcs.empty()) return traffic;
  traffic.top_arc_share = top_share(traffic.of_arcs);

  const std::vector<Count> opposites = opposite_arcs(graph);
  Correlation directions;
  std::vector<double> of_host(graph.node_count);
  std::vector<double> degrees(graph.node_count);
  for (std::size_t arc = 0; arc < bytes.size(); ++arc) {
    for (const NodeId host : {graph.edges[arc].source, graph.edges[arc].target}) {
      ++degrees[host];
      if (bytes[arc] > 0) of_host[host] += bytes[arc];
    }
    if (opposites[arc] != no_node && bytes[arc] > 0 && bytes[opposites[arc]] > 0)
      directions.add(std::log(bytes[arc]), std::log(bytes[opposites[arc]]));
  }
  traffic.direction_correlation = directions.value();

  traffic.of_hosts = histogram_of(of_host);
  const std::vector<double> by_bytes = ranks_of(of_host, traffic.of_hosts);
  const std::vector<double> by_degree = ranks_of(degrees, histogram_of(degrees));
  Correlation ranks;
  for (NodeId host = 0; host < graph.node_count; ++host) ranks.add(by_bytes[host], by_degree[host]);
  traffic.degree_correlation = ranks.value();
  return traffic;
}

}  // namespace topoforge
