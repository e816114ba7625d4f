#include "topoforge/model.hpp"

#include <algorithm>

#include "base/groups.hpp"
#include "base/side_by_side.hpp"
#include "graph/components.hpp"
#include "model/attributes/geography.hpp"
#include "model/attributes/hierarchy.hpp"
#include "model/attributes/learn_values.hpp"
#include "model/cells/cells.hpp"
#include "model/scores.hpp"
#include "model/structure.hpp"
#include "model/targets.hpp"
#include "realise/shape.hpp"

namespace topoforge {
namespace {

std::vector<DegreeRun> runs_of(const Groups<NodeId>& blocks, const Degrees& degrees) {
  std::vector<DegreeRun> runs;
  for (BlockId block = 0; block < blocks.size(); ++block) {
    const std::size_t earlier_runs = runs.size();
    for (const NodeId node : blocks[block]) {
      const DegreeRun own{1, degrees.out[node], degrees.in[node]};
      if (runs.size() > earlier_runs && runs.back().out == own.out && runs.back().in == own.in) {
        ++runs.back().nodes;
      } else {
        runs.push_back(own);
      }
    }
  }
  return runs;
}

/// The single nodes' runs in the given order, with neighbours that are alike joined.
std::vector<NodeRun> join_runs(std::span<const NodeRun> singles, std::span<const NodeId> order,
                               bool with_layers) {
  std::vector<NodeRun> runs;
  for (const NodeId node : order) {
    NodeRun run = singles[node];
    if (!with_layers) run.coreness = run.layer = 0;
    run.nodes = runs.empty() ? 0 : runs.back().nodes;
    if (runs.empty() || runs.back() != run) runs.emplace_back(run).nodes = 0;
    ++runs.back().nodes;
  }
  return runs;
}

/// The onion of the largest component, with its nodes in the given order.
Onion onion_in_order(std::span<const NodeRun> singles, std::span<const NodeId> order,
                     const Components& components) {
  Onion onion;
  for (const NodeId node : order) {
    if (components.component_of[node] != components.largest) continue;
    onion.coreness.push_back(singles[node].coreness);
    onion.layer.push_back(singles[node].layer);
  }
  return onion;
}

/// A graph with what every step of building its model needs.
struct Original {
  Original(const EdgeList& edges, std::span<const Attribute> attributes) : graph(edges) {
    std::tie(simple, relationships) = simplify_with_relationships(graph, attributes);
    components = find_components(simple.node_count, simple.edges);
  }

  const EdgeList& graph;
  EdgeList simple;
  Buffer<double> relationships;
  Components components;
};

/// All of a model but its targets. Without a survey it has no onion, cells or shape either.
FittedModel count_up(const Original& original, const Partition& partition, ModelKind kind,
                     ComponentSurvey* survey) {
  const EdgeList& graph = original.graph;
  const EdgeList& simple = original.simple;
  const Components& components = original.components;
  const LinkLists links(simple, original.relationships);
  const bool is_multigraph = simple.edges.size() < graph.edges.size();
  const Degrees simple_degrees = count_degrees(simple);
  const Degrees degrees = is_multigraph ? count_degrees(graph) : simple_degrees;

  Structure structure = measure_structure(simple, links, degrees, components, partition);
  if (survey != nullptr) copy_onion(survey->outline().onion, components, structure.runs);

  Groups<NodeId> blocks = group_indices(partition.block_of, partition.blocks);
  parallel_for(blocks.size(), [&](std::size_t block) {
    std::ranges::stable_sort(blocks[block], std::greater(), [&](NodeId node) {
      const NodeRun& run = structure.runs[node];
      return std::array{degrees.out[node], degrees.in[node], run.group,
                        run.two_way,       run.outgoing,     run.incoming,
                        run.level,         run.siblings,     run.layer};
    });
  });

  Model model{.kind = kind,
              .directed = graph.directed,
              .nodes = graph.node_count,
              .edges = static_cast<Count>(graph.edges.size()),
              .components = static_cast<Count>(components.count()),
              .block_edges = count_edges_between(graph, partition.block_of, partition.block_of),
              .degrees = runs_of(blocks, degrees),
              .joint_degrees = count_edges_between(simple, simple_degrees.out, simple_degrees.in)};
  for (BlockId block = 0; block < blocks.size(); ++block) {
    model.block_sizes.push_back(blocks.size_of(block));
  }
  if (links.is_hierarchy) {
    model.hierarchy = {
        static_cast<Count>(std::ranges::count_if(original.relationships,
                                                 [](double value) { return std::isnan(value); })),
        survey != nullptr ? mean_cone_of_largest(links.one_way, components, structure.runs) : 0};
  }
  // A huge graph has so many layers that they would make up most of the file, and tell little.
  constexpr std::size_t most_runs_with_layers = 300'000;
  std::vector<NodeRun> runs = join_runs(structure.runs, blocks.values, true);
  if (runs.size() > most_runs_with_layers) runs = join_runs(structure.runs, blocks.values, false);
  const std::vector<NodeRun> singles = std::exchange(structure.runs, std::move(runs));
  std::vector<NodeId> id_of = Partition::from_order(blocks.values).block_of;

  const std::vector<PartCounts> parts = split_into_parts(structure);
  const Links largest =
      survey != nullptr ? largest_component_links(parts, links, components, id_of) : Links();
  Cells cells;
  double one_block = 0;
  side_by_side(
      [&] {
        if (survey == nullptr) return;
        cells = measure_cells(largest, onion_in_order(singles, blocks.values, components),
                              survey->outline().paths.mean_path_length);
      },
      [&] {
        structure.starting_links = find_starting_links(parts, links, components, id_of);
        if (survey != nullptr) model.shape = shape_of(largest, graph.directed);
        const double repeats = is_multigraph ? description_length_of_repeats(graph) : 0;
        model.log_likelihood = log_likelihood(model);
        model.description_length = description_length_if_simple(model) + repeats;
        one_block = description_length_if_simple(as_one_block(model)) + repeats;
      });
  model.structure = std::move(structure);
  model.cells = std::move(cells);
  return {std::move(model), std::move(id_of), one_block};
}

FittedModel build(const Original& original, const std::function<Partition()>& find_blocks,
                  ModelKind kind) {
  ComponentSurvey survey(original.simple, original.components);
  FittedModel fitted;
  Targets targets;
  side_by_side([&] { fitted = count_up(original, find_blocks(), kind, &survey); },
               [&] { targets = survey.targets(); });
  fitted.model.targets = std::move(targets);
  return fitted;
}

}  // namespace

Degrees expand_runs(std::span<const DegreeRun> runs) {
  Degrees degrees;
  for (const auto [nodes, out, in] : runs) {
    degrees.out.insert(degrees.out.end(), nodes, out);
    degrees.in.insert(degrees.in.end(), nodes, in);
  }
  return degrees;
}

Count Cells::count() const {
  return ends.empty() ? 0 : std::ranges::max(ends, {}, &CellEnds::cell).cell + 1;
}

std::vector<BlockId> Model::node_blocks() const {
  std::vector<BlockId> block_of;
  for (BlockId block = 0; block < blocks(); ++block) {
    block_of.insert(block_of.end(), block_sizes[block], block);
  }
  return block_of;
}

std::vector<std::span<const DegreeRun>> Model::runs_by_block() const {
  std::vector<std::span<const DegreeRun>> by_block;
  auto end = degrees.begin();
  for (const Count size : block_sizes) {
    const auto begin = end;
    for (std::size_t taken = 0; taken < size && end != degrees.end(); ++end) taken += end->nodes;
    by_block.emplace_back(begin, end);
  }
  return by_block;
}

std::vector<std::string_view> Model::attribute_names() const {
  std::vector<std::string_view> names;
  if (geography && geography->space == Space::earth) names = {"latitude", "longitude"};
  if (geography && geography->space == Space::plane) names = {"x", "y"};
  if (hierarchy) names.emplace_back("relationship");
  for (const LinkValues& values : link_values) names.emplace_back(values.name);
  return names;
}

std::vector<Totals> Model::block_totals() const {
  std::vector<Totals> by_block;
  for (const auto runs : runs_by_block()) {
    Totals& totals = by_block.emplace_back();
    for (const auto [count, out, in] : runs) {
      totals = totals + Totals{count, count * out, directed ? count * in : 0};
    }
  }
  return by_block;
}

FittedModel build_model(const EdgeList& graph, const Partition& partition, ModelKind kind) {
  return build(
      {graph, {}}, [&] { return partition; }, kind);
}

FittedModel build_model(const LoadedGraph& loaded, const Partition& partition, ModelKind kind) {
  return build_model(
      loaded, [&] { return partition; }, kind);
}

FittedModel build_model(const LoadedGraph& loaded, const std::function<Partition()>& find_blocks,
                        ModelKind kind) {
  Partition partition;
  FittedModel fitted = build(
      {loaded.graph, loaded.edge_attributes}, [&] { return partition = find_blocks(); }, kind);
  fitted.model.link_values = learn_link_values(loaded, partition);
  fitted.model.geography = learn_geography(loaded, fitted.id_of);
  return fitted;
}

FittedModel build_counts(const LoadedGraph& loaded, const Partition& partition, ModelKind kind) {
  return count_up({loaded.graph, loaded.edge_attributes}, partition, kind, nullptr);
}

}  // namespace topoforge
