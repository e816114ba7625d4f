#include <algorithm>
#include <cmath>

#include "draw/drawing.hpp"
#include "io/attributes/known_attributes.hpp"
#include "io/write/graph_syntax.hpp"

namespace topoforge {
namespace {

Labels shown_labels(const EdgeList& graph, const WriteOptions& options) {
  const Attribute* names = find_node_names(options.node_attributes);
  Labels shown;
  for (NodeId node = 0; node < graph.node_count; ++node) {
    const bool has_name = names != nullptr && names->has_value(node);
    shown.add(has_name ? names->texts[node] : (*options.labels)[node]);
  }
  return shown;
}

}  // namespace

GraphSyntax svg_syntax(const EdgeList& graph, const WriteOptions& options) {
  const Labels labels = options.is_numbered() ? Labels() : shown_labels(graph, options);
  const double height =
      100 * std::round(std::clamp(2.8 * std::pow(graph.node_count, 0.2), 6., 16.));
  return {.head = origin_comment(options, "<!--", " -->") +
                  draw_graph(graph, {.width = 1.75 * height,
                                     .height = height,
                                     .is_cropped = true,
                                     .blocks = options.blocks,
                                     .labels = options.is_numbered() ? nullptr : &labels,
                                     .node_attributes = options.node_attributes}),
          .sections = {{}},  // The picture holds the edges already.
          .keeps_attributes = false};
}

}  // namespace topoforge
