#include "topoforge/io/read_graph.hpp"

#include <fmt/format.h>

#include "topoforge/base/error.hpp"
#include "topoforge/base/text.hpp"
#include "topoforge/graph/components.hpp"
#include "topoforge/io/readers.hpp"

namespace topoforge {
namespace {

LoadedGraph read_as_written(Input& input, const ReadOptions& options) {
  switch (options.format == InputFormat::detect ? detect_format(input) : options.format) {
    case InputFormat::gml:
      return read_gml(input);
    case InputFormat::matrix_market:
      return read_matrix_market(input, options);
    default:
      return read_edge_list(input, options);
  }
}

}  // namespace

LoadedGraph read_graph(Input& input, const ReadOptions& options) {
  LoadedGraph loaded = read_as_written(input, options);
  EdgeList& graph = loaded.graph;
  if (graph.edges.size() > max_edges) {
    throw DataError(input.name(), "has more than the limit of " + counted(max_edges, "edge"));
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
    loaded.labels = loaded.labels.select(keep_largest_component(graph, components));
  }
  return loaded;
}

}  // namespace topoforge
