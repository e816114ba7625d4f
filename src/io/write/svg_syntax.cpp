#include <algorithm>
#include <cmath>

#include "draw/drawing.hpp"
#include "io/write/graph_syntax.hpp"

namespace topoforge {
namespace {

/// A map's nodes have numbers for ids, and the names of their cities as an attribute.
Labels shown_labels(const EdgeList& graph, const WriteOptions& options) {
  const Attribute* names = find_attribute(options.node_attributes, "label");
  if (names == nullptr) names = find_attribute(options.node_attributes, "name");
  Labels shown;
  for (NodeId node = 0; node < graph.node_count; ++node) {
    const bool has_name = names != nullptr && !names->is_understood() && names->has_value(node);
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
