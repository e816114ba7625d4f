#include "common/graph_output.hpp"

namespace {

using namespace topoforge;
using namespace topoforge::app;

constexpr const char* examples = R"(  graph-convert trace.pcap -o hosts.csv.gz
  graph-convert --undirected --to inet conn.log
  graph-convert --attribute latency_ms=3 1239.latencies.intra -o sprint.json
  graph-convert --to shadow --capacity 1000 Cogentco.graphml -o network.gml
  graph-convert Cogentco.graphml -o map.svg
  graph-convert --partition blocks.tsv as.txt.gz -o as.graphml
  graph-convert --min-degree 3 as.txt.gz | shatter --reference as.txt.gz
)";

}  // namespace

int main(int argc, char** argv) {
  Tool tool("graph-convert", "Write a graph in another format, simplified, and masked if wanted.",
            examples);
  std::string path;
  std::string partition_path;
  Count min_degree = 0;
  ReadOptions reading;
  tool.positional("GRAPH", "A file, or - for standard input", path);
  tool.number("--min-degree", "Drop the nodes that have fewer edges in the input", min_degree, 0,
              max_edges);
  tool.input_file("--partition", "FILE", "Give the nodes the blocks of node, block rows",
                  partition_path);
  tool.reads_graphs(reading, AttributeUse::all);
  GraphOutput output(tool);

  return tool.run(argc, argv, [&] {
    path = tool.input_path(path);
    output.check({path});
    LoadedGraph loaded = load_graph(path, reading);
    if (min_degree > 0) keep_min_degree(loaded, min_degree);
    if (!partition_path.empty())
      loaded.blocks = load_blocks(partition_path, loaded.labels).block_of;
    output.write(loaded);
    return exit_success;
  });
}
