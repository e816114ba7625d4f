#include "sample/steer/steering_state.hpp"

#include "measure/local/triangles.hpp"
#include "realise/connect.hpp"
#include "topoforge/metrics.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

std::vector<DegreeClass> count_classes(const Neighbourhoods& neighbourhoods) {
  const Graph graph = neighbourhoods.graph();
  return sums_by_degree(graph, triangles_per_node(graph));
}

Buffer<End> find_movable_ends(const SteeringState& state) {
  const EdgeSwapper& swapper = state.swapper;
  Buffer<End> movable;
  for (std::size_t index = 0; index < swapper.ends_by_class().size(); ++index) {
    const std::span<const End> ends = swapper.ends_by_class()[index];
    const auto differs = [&](End side) {
      return std::ranges::any_of(ends, [&](End end) {
        return !state.are_alike(swapper.node_at(end ^ side), swapper.node_at(ends[0] ^ side));
      });
    };
    if (differs(0) && differs(1)) movable.insert(movable.end(), ends.begin(), ends.end());
  }
  return movable;
}

}  // namespace

SteeringState::SteeringState(Links& its_links, std::span<const NodeRun> its_runs,
                             const Targets& its_targets, Seed seed, Locations* its_locations)
    : links(its_links),
      runs(its_runs),
      targets(its_targets),
      locations(its_locations),
      random(seed),
      swapper(its_links.swapper()),
      neighbourhoods(swapper),
      movable_ends(find_movable_ends(*this)),
      degree_classes(count_classes(neighbourhoods)) {
  degree_class_of.reserve(links.list.node_count);
  for (const NodeRun& run : runs) {
    const auto own =
        std::ranges::lower_bound(degree_classes, run.degree(), {}, &DegreeClass::degree);
    degree_class_of.insert(degree_class_of.end(), run.nodes,
                           static_cast<Count>(own - degree_classes.begin()));
  }
}

void SteeringState::recount() {
  neighbourhoods = Neighbourhoods(swapper);
  degree_classes = count_classes(neighbourhoods);
}

void SteeringState::add_miss(std::string_view name, double value, Misses& misses) const {
  const Figure& figure = figure_named(name);
  const double target = targets.of(name);
  misses.add(figure.name, ratio(value - target, std::max(std::abs(target), figure.floor)));
}

DegreeProfile SteeringState::profile_of(Count degree) const {
  const std::vector<DegreeProfile>& profiles = targets.by_degree;
  if (profiles.empty()) return {degree, undefined, undefined};
  const auto above = std::ranges::lower_bound(profiles, degree, {}, &DegreeProfile::degree);
  if (above == profiles.begin()) return *above;
  const auto below = std::prev(above);
  const bool is_below_nearer =
      above == profiles.end() || degree - below->degree < above->degree - degree;
  return is_below_nearer ? *below : *above;
}

Snapshot::Snapshot(const SteeringState& state, bool directed)
    : graph(directed ? state.links.directed_graph() : state.neighbourhoods.graph()),
      without_direction(directed ? std::optional(state.neighbourhoods.graph()) : std::nullopt),
      order(breadth_first_order(undirected())) {}

bool Snapshot::is_connected(Connectivity connectivity) const {
  return is_weakly_connected() &&
         (connectivity != Connectivity::strong || is_strongly_connected(graph));
}

}  // namespace topoforge
