#include "topoforge/io.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "graph/components.hpp"
#include "io/formats/readers.hpp"
#include "io/reader_parts.hpp"
#include "io/stream/lines.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

LoadedGraph read_as_written(Input& input, const ReadOptions& options) {
  switch (options.format == InputFormat::detect ? detect_format(input) : options.format) {
    case InputFormat::gml:
      return read_gml(input, options);
    case InputFormat::graphml:
      return read_graphml(input, options);
    case InputFormat::inet:
      return read_inet(input, options);
    case InputFormat::matrix_market:
      return read_matrix_market(input, options);
    case InputFormat::metis:
      return read_metis(input, options);
    case InputFormat::pajek:
      return read_pajek(input, options);
    case InputFormat::pcap:
      return read_pcap(input, options);
    case InputFormat::rocketfuel:
      return read_rocketfuel(input, options);
    default:
      return read_edge_list(input, options);
  }
}

}  // namespace

void LoadedGraph::keep_attributes_of(std::span<const NodeId> nodes) {
  labels = labels.select(nodes);
  if (blocks.empty()) return;
  std::vector<BlockId> kept;
  for (const NodeId node : nodes) kept.push_back(blocks[node]);
  blocks = std::move(kept);
}

LoadedGraph read_graph(Input& input, const ReadOptions& options) {
  LoadedGraph loaded = read_as_written(input, options);
  EdgeList& graph = loaded.graph;
  try {
    check_size(loaded.labels.size(), graph.edges.size());
  } catch (const LineError& error) {
    throw DataError(input.name(), error.what());
  }
  graph.node_count = loaded.labels.size();
  graph.directed = options.directed.value_or(graph.directed);

  if (!options.multigraph) {
    const auto [loops, repeats] = simplify(graph);
    if (loops + repeats > 0) {
      loaded.notes.push_back(fmt::format("dropped {} and {}", counted(loops, "loop"),
                                         counted(repeats, "repeated edge")));
    }
  }
  if (options.largest_component) {
    const Components components = find_components(graph.node_count, graph.edges);
    loaded.keep_attributes_of(keep_largest_component(graph, components));
  }
  return loaded;
}

}  // namespace topoforge
