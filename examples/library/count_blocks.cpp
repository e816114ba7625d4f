// Usage: count_blocks GRAPH
// Splits a graph into two blocks with the installed library.

#include <exception>
#include <iostream>

#include "topoforge/fit.hpp"
#include "topoforge/io.hpp"
#include "topoforge/model.hpp"

int main(int argc, char** argv) try {
  using namespace topoforge;
  Input input = Input::open(argc > 1 ? argv[1] : "-");
  const EdgeList graph = read_graph(input, {}).graph;
  const Partition partition = find_partition(graph, {.blocks = 2});
  const Model model = build_model(graph, partition, ModelKind::dcbm).model;
  std::cout << model.nodes << " nodes in blocks of";
  for (const Count size : model.block_sizes) std::cout << ' ' << size;
  std::cout << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
