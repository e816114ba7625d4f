#include "model/targets.hpp"

#include <algorithm>

#include "measure/behaviour_summary.hpp"
#include "measure/failure/percolation.hpp"
#include "measure/local/degrees.hpp"
#include "measure/local/triangles.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

PathSummary paths_of(const Graph& graph) {
  if (graph.arc_count() == 0) return {};
  const std::size_t replicates = std::clamp<std::size_t>(1'000'000 / graph.arc_count(), 1, 4);
  return summarise_paths(graph, breadth_first_order(graph), replicates, 0);
}

/// The figures that the sampler measures in each round are measured here in the same way, and the
/// other stored figures by their row of the table.
Targets targets_of(Measurer& component, const PathSummary& undirected_paths) {
  Targets targets;
  if (component.edges() == 0) return targets;
  const Graph& graph = component.graph();
  const std::vector<std::uint64_t> triangles = triangles_per_node(component.undirected());
  for (const DegreeClass& sums : sums_by_degree(component.undirected(), triangles)) {
    targets.by_degree.push_back({sums.degree, ratio(sums.neighbour_degrees, sums.ends()),
                                 ratio(sums.triangles, sums.nodes)});
  }
  targets.figures["clustering"] = clustering_of(component.undirected(), triangles).mean_local;
  const PathSummary paths = graph.directed() ? paths_of(graph) : undirected_paths;
  // Sampled sources in a directed graph may all reach nothing.
  const bool has_paths = paths.mean_path_length > 0 && paths.closeness > 0;
  targets.figures["mean_path_length"] = has_paths ? paths.mean_path_length : undefined;
  targets.figures["closeness"] = has_paths ? paths.closeness : undefined;

  // Only a small graph can be measured often enough for these to steer it.
  constexpr Count most_links_for_behaviour = 20'000;
  const Graph& undirected = component.undirected();
  if (undirected.arc_count() / 2 <= most_links_for_behaviour) {
    const EdgeList links{undirected.node_count(), false, links_of(undirected.out())};
    for (const auto& [name, value] :
         summarise_behaviour(links, undirected, links.edges.size() < 2000 ? 16 : 6, 0))
      targets.figures.emplace(name, value);
  }
  targets.figures.emplace("hubs_to_halve",
                          hubs_to_halve_within(300'000, undirected.out(), 0).value);

  for (const Figure& figure : figure_table()) {
    if (!figure.is(Figure::stored) || figure.is(Figure::estimated) ||
        targets.figures.contains(figure.name))
      continue;
    targets.figures.emplace(figure.name, figure.measure(component).value);
  }
  std::erase_if(targets.figures, [](const auto& entry) { return std::isnan(entry.second); });
  return targets;
}

}  // namespace

const ComponentSurvey::Outline& ComponentSurvey::outline() {
  std::call_once(is_outlined_, [&] {
    outline_ = {peel_onion(component_->undirected()), paths_of(component_->undirected())};
  });
  return outline_;
}

Targets ComponentSurvey::targets() {
  const PathSummary& paths = outline().paths;
  Targets targets = targets_of(*component_, paths);
  component_.reset();
  return targets;
}

void copy_onion(const Onion& onion, const Components& components, std::span<NodeRun> nodes) {
  for (NodeId node = 0, place = 0; node < nodes.size(); ++node) {
    if (components.component_of[node] != components.largest) continue;
    nodes[node].coreness = onion.coreness[place];
    nodes[node].layer = onion.layer[place++];
  }
}

}  // namespace topoforge
