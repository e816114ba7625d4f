#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "io/attributes/attribute_names.hpp"
#include "io/format_table.hpp"
#include "io/formats/reader_parts.hpp"
#include "io/stream/lines.hpp"
#include "topoforge/error.hpp"
#include "topoforge/io.hpp"

namespace topoforge {
namespace {

/// Drops the attributes without a value, and the keys that only the reader needed.
void drop_unused(Attributes& attributes, const ReadOptions& options) {
  std::erase_if(attributes, [&](const Attribute& attribute) {
    if ((!options.all_attributes || (options.only_understood && !attribute.is_understood())) &&
        std::ranges::count(options.attributes, attribute.name, &AttributeChoice::name) == 0) {
      return true;
    }
    for (std::size_t row = 0; row < attribute.rows(); ++row) {
      if (attribute.has_value(row)) return false;
    }
    return attribute.fault.empty();
  });
}

void settle_attributes(LoadedGraph& loaded, const ReadOptions& options, const std::string& file) {
  take_blocks(loaded);
  for (Attributes* attributes : {&loaded.node_attributes, &loaded.edge_attributes}) {
    drop_unused(*attributes, options);
    restore_names(*attributes);
  }
  for (const auto& [name, source] : options.attributes) {
    if (find_attribute(loaded.node_attributes, name) != nullptr ||
        find_attribute(loaded.edge_attributes, name) != nullptr || loaded.graph.edges.empty()) {
      continue;
    }
    throw DataError(file, fmt::format("has no values in a column or key {} to take {} from",
                                      excerpt(source), excerpt(name)));
  }
}

}  // namespace

LoadedGraph read_graph(Input& input, const ReadOptions& options) {
  const Format& format =
      options.format.empty() ? detect_format(input) : input_format(options.format);
  LoadedGraph loaded = format.read(input, options);
  // Only a table's reader describes more than its format. A batch may hold both kinds of files.
  if (loaded.description.empty()) {
    loaded.description = format.title;
    if (!options.columns.empty() || options.delimiter || options.has_header) {
      loaded.notes.emplace_back("--columns, --delimiter and --header apply only to tables");
    }
  }
  EdgeList& graph = loaded.graph;
  try {
    check_size(loaded.labels.size(), graph.edges.size());
  } catch (const LineError& error) {
    throw DataError(input.name(), error.what());
  }
  graph.node_count = loaded.labels.size();
  graph.directed = options.directed.value_or(graph.directed);
  settle_attributes(loaded, options, input.name());

  if (!options.multigraph) simplify(loaded);
  if (options.largest_component) keep_largest_component(loaded);
  // All values of an attribute may have gone with the loops or the small components.
  drop_unused(loaded.node_attributes, options);
  drop_unused(loaded.edge_attributes, options);
  for (Attribute& attribute : loaded.edge_attributes) {
    // Repeats that disagree are found where the file is no longer known.
    if (!attribute.fault.empty() && !attribute.fault.starts_with(input.name() + ": ")) {
      attribute.fault.insert(0, input.name() + ": ");
    }
  }
  return loaded;
}

}  // namespace topoforge
