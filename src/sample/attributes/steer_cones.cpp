// The mean customer cone hangs on few links: in 2025 most of it comes from 500 small ASes that each
// have one huge customer, or one that has. Random swaps break such chains, or make them where there
// were none. A cone grows and shrinks with that of the largest customer, which predicts what a swap
// will do. A batch of swaps that should close the gap is made, and kept if counting confirms it.

#include "sample/attributes/steer_cones.hpp"

#include <numeric>

#include "graph/components.hpp"
#include "model/attributes/cones.hpp"

namespace topoforge {
namespace {

/// Found by trial on CAIDA's AS graphs.
constexpr double close_enough = 0.02;
constexpr int most_batches = 40;
constexpr std::size_t most_tries = 50'000;
/// A swap must promise this share of the mean cone for each provider, or it is not worth its harm.
constexpr double least_gain = 0.5;
/// And it may change the sum of the local clustering, which has been steered, by no more than this.
constexpr double most_harm = 0.1;
/// Both limits give way by up to this factor when no swap is left within them.
constexpr double most_leniency = 8;

/// The cones of a hierarchy as it is.
class ConeState {
 public:
  ConeState(const Links& links, std::span<const Edge> arcs) : largest_(links.list.node_count) {
    const Count bottom = std::ranges::max(links.level_of);
    const auto ordered =
        group_by_key<Edge>(arcs.size(), bottom, [&](std::size_t arc, const auto& emit) {
          emit(bottom - links.level_of[arcs[arc].source], arcs[arc]);
        });
    sizes_ = cone_sizes(links.list.node_count, ordered.values,
                        Partition::singletons(links.list.node_count).block_of);
    mean_ = std::accumulate(sizes_.begin(), sizes_.end(), 0.0) / links.list.node_count;
    for (const auto [provider, customer] : arcs) {
      auto& [first, second] = largest_[provider];
      second = std::max(second, std::min(first, sizes_[customer]));
      first = std::max(first, sizes_[customer]);
    }
  }

  [[nodiscard]] double mean() const { return mean_; }
  [[nodiscard]] double size_of(NodeId node) const { return sizes_[node]; }

  /// The change in the provider's largest customer cone if it had another customer on this arc.
  [[nodiscard]] double change(Edge arc, NodeId customer) const {
    const auto [first, second] = largest_[arc.source];
    return std::max(sizes_[customer], sizes_[arc.target] == first ? second : first) - first;
  }

 private:
  std::vector<double> sizes_;
  double mean_ = 0;
  /// The two largest cones among each node's customers.
  std::vector<std::pair<double, double>> largest_;
};

/// The local clustering, summed over all nodes, that the triangles on a link make up or would.
double clustering_on(Edge link, const Graph& graph, const EdgeSwapper& swapper) {
  const auto per_triangle = [&](NodeId node) {
    const double degree = graph.out().size_of(node);
    return 2 / (degree * std::max(degree - 1, 1.0));
  };
  const bool is_source_smaller =
      graph.out().size_of(link.source) < graph.out().size_of(link.target);
  double sum = 0;
  for (const NodeId third : graph.out()[is_source_smaller ? link.source : link.target]) {
    if (!swapper.has_edge({third, is_source_smaller ? link.target : link.source})) continue;
    sum += per_triangle(link.source) + per_triangle(link.target) + per_triangle(third);
  }
  return sum;
}

/// Makes swaps until they promise to change the sum of the cones by `wanted`, and returns them.
std::vector<std::pair<End, End>> swap_toward(double wanted, double leniency, const ConeState& cones,
                                             const Graph& graph, Count first_arc,
                                             EdgeSwapper& swapper, Random& random) {
  const std::span<const Edge> links = swapper.graph().edges;
  std::vector<Count> heavy;
  for (Count arc = first_arc; arc < links.size(); ++arc) {
    if (cones.size_of(links[arc].target) >= cones.mean()) heavy.push_back(arc);
  }
  std::vector<bool> is_changed(swapper.graph().node_count);
  std::vector<std::pair<End, End>> swaps;
  double left = std::abs(wanted);
  for (std::size_t tries = std::min(most_tries, 20 * heavy.size()); tries > 0; --tries) {
    const End first = 2 * random.pick(heavy) + random.below(2U);
    const End second = swapper.random_peer(first, random);
    const Edge one = links[first / 2];
    const Edge other = links[second / 2];
    const double gain = std::copysign(1.0, wanted) *
                        (cones.change(one, other.target) + cones.change(other, one.target));
    if (leniency * gain < least_gain * cones.mean() || gain > left || is_changed[one.source] ||
        is_changed[other.source] || !swapper.allows(first, second))
      continue;
    const auto on = [&](NodeId provider, NodeId customer) {
      return clustering_on({provider, customer}, graph, swapper);
    };
    const double harm = on(one.source, other.target) + on(other.source, one.target) -
                        on(one.source, one.target) - on(other.source, other.target);
    if (std::abs(harm) > leniency * most_harm) continue;
    swapper.swap(first, second);
    swaps.emplace_back(first, second);
    is_changed[one.source] = is_changed[other.source] = true;
    left -= gain;
  }
  return swaps;
}

}  // namespace

void steer_cones(Links& links, double target, Seed seed) {
  const auto first_arc = static_cast<Count>(links.two_way_count - links.provider_count);
  const std::span<const Edge> arcs = std::span(links.list.edges).subspan(first_arc);
  if (target == 0 || arcs.empty()) return;
  const auto miss_of = [&](const ConeState& cones) { return std::abs(cones.mean() / target - 1); };
  ConeState cones(links, arcs);
  if (miss_of(cones) <= close_enough) return;
  EdgeSwapper swapper = links.swapper();
  const Graph graph(links.list);
  Random random(seed);
  // A change reaches all providers above, so less than the gap is asked for.
  double share = 0.5;
  double leniency = 1;
  for (int batch = 0; batch < most_batches && miss_of(cones) > close_enough; ++batch) {
    const auto swaps = swap_toward(share * (target - cones.mean()) * links.list.node_count,
                                   leniency, cones, graph, first_arc, swapper, random);
    if (swaps.empty()) {
      leniency *= 2;
      if (leniency > most_leniency) break;
      continue;
    }
    ConeState next(links, arcs);
    if (miss_of(next) < miss_of(cones) &&
        find_components(links.list.node_count, links.list.edges).count() == 1) {
      cones = std::move(next);
      continue;
    }
    for (std::size_t index = swaps.size(); index-- > 0;)
      swapper.swap(swaps[index].first, swaps[index].second);
    share *= 0.7;
  }
}

}  // namespace topoforge
