#include "common/graph_output.hpp"

namespace {

using namespace topoforge;
using namespace topoforge::app;

constexpr const char* examples = R"(  graph-convert network.gml -o network.txt.gz
  graph-convert --min-degree 3 as.txt.gz | shatter --reference as.txt.gz
)";

}  // namespace

int main(int argc, char** argv) {
  Tool tool("graph-convert", "Write a graph as a simple edge list, masked if wanted.", examples);
  std::string path;
  Count min_degree = 0;
  ReadOptions reading;
  tool.positional("GRAPH", "A file, or - for standard input", path);
  tool.number("--min-degree", "Drop the nodes that have fewer edges in the input", min_degree, 0,
              max_edges);
  tool.reads_graphs(reading);
  GraphOutput output(tool);

  return tool.run(argc, argv, [&] {
    path = tool.input_path(path);
    output.check({path});
    LoadedGraph loaded = load_graph(path, reading);
    if (min_degree > 0)
      loaded.labels = loaded.labels.select(keep_min_degree(loaded.graph, min_degree));
    output.write(loaded);
    return exit_success;
  });
}
