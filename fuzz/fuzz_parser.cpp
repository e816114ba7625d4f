// Bad input may only ever end in a DataError, and whatever is accepted must be fit for use.

#include <unistd.h>

#include <sys/mman.h>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "io/attributes/attribute_names.hpp"
#include "io/formats/reader_parts.hpp"
#include "io/table/node_table.hpp"
#include "topoforge/error.hpp"
#include "topoforge/io.hpp"
#include "topoforge/model.hpp"
#include "topoforge/output.hpp"
#include "topoforge/sample.hpp"

#ifndef TOPOFORGE_PARSER
#define TOPOFORGE_PARSER "auto"
#endif

namespace {

using namespace topoforge;

constexpr std::size_t most_nodes = 10'000;

void require(bool holds) {
  if (!holds) std::abort();
}

/// A DataError from here on is a finding, which noexcept turns into a crash.
// NOLINTNEXTLINE(bugprone-exception-escape)
void check_round_trip(const LoadedGraph& loaded, std::string_view format) noexcept {
  const Descriptor memory(memfd_create("graph", 0));
  const std::string path = "/proc/self/fd/" + std::to_string(memory.get());
  Output output(path);
  write_graph(output, loaded.graph, write_options_for(loaded, format));
  output.commit();
  Input written = Input::open(path);
  const LoadedGraph back = read_graph(written, {});
  require(back.graph.node_count == loaded.graph.node_count &&
          back.graph.directed == loaded.graph.directed &&
          back.graph.edges.size() == loaded.graph.edges.size());
  require(back.edge_attributes.size() == loaded.edge_attributes.size());
}

void fuzz_graph(Input& input, const std::string& format) {
  LoadedGraph loaded = read_graph(input, {.format = format, .most_isolated_nodes = most_nodes});
  require(can_name_nodes(loaded.labels));
  for (const auto [source, target] : loaded.graph.edges) {
    require(source < loaded.labels.size() && target < loaded.labels.size());
  }
  for (Attribute& attribute : loaded.node_attributes)
    require(attribute.rows() == loaded.labels.size());
  for (Attribute& attribute : loaded.edge_attributes)
    require(attribute.rows() == loaded.graph.edges.size());
  for (Attributes* attributes : {&loaded.node_attributes, &loaded.edge_attributes}) {
    std::erase_if(*attributes, [](const Attribute& attribute) { return !attribute.fault.empty(); });
  }
  constexpr std::array formats{"edgelist", "gml", "json"};
  check_round_trip(loaded, formats[loaded.graph.edges.size() % formats.size()]);
}

void fuzz_model(Input& input) {
  const Model model = read_model(input);
  if (model.nodes > most_nodes || model.edges > most_nodes) return;
  for (const auto& [name, method] : sample_method_names) {
    const Sample sample = Sampler(model, {.method = method, .effort = 0.01}).draw(1);
    require(sample.graph.node_count == model.nodes);
  }
}

void fuzz_node_table(Input& input, bool as_partition) {
  Labels labels;
  add_numbered_labels(labels, 0, 3);
  require(as_partition ? read_partition(input, labels).block_of.size() == 3
                       : read_labels(input, {.block_sizes = {2, 1}}).labels.size() == 3);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  constexpr std::string_view parser = TOPOFORGE_PARSER;
  try {
    Input input = Input::from_bytes("input", std::string(bytes, bytes + size));
    if (parser == "model") {
      fuzz_model(input);
    } else if (parser == "nodes") {
      fuzz_node_table(input, size % 2 == 0);
    } else {
      fuzz_graph(input, std::string(parser == "auto" ? "" : parser));
    }
  } catch (const DataError&) {
    return 0;
  }
  return 0;
}
