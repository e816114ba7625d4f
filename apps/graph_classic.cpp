#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "common/graph_output.hpp"
#include "io/table/block_matrix.hpp"
#include "io/table/fields.hpp"
#include "topoforge/classic.hpp"

namespace {

using namespace topoforge;
using namespace topoforge::app;

constexpr const char* examples = R"(  graph-classic er --nodes 10000 --edges 50000
  graph-classic pa --nodes 4000 --degree 5
  graph-classic small-world --nodes 5000 --degree 5 --rewire 0.4
  graph-classic grid --side 50 | shatter
  graph-classic hierarchical --levels 4
  graph-classic planted --nodes 10000 --edges 100000 --blocks 20 --mixing 0.2
  graph-classic blocks --sizes 10,200 --matrix chances.txt -o graph.graphml
)";

struct Sizes {
  NodeId nodes = 0;
  std::size_t edges = 0;
  Count degree = 0;
  double rewire = 0;
  NodeId side = 0;
  Count levels = 0;
  BlockId blocks = 0;
  double mixing = 0;
};

struct Family {
  std::string name;
  std::vector<std::string> options;
  std::function<EdgeList(Seed)> draw;
};

std::vector<Family> families_of(const Sizes& size, const BlockMatrix& matrix) {
  return {{"er",
           {"--nodes", "--edges"},
           [&](Seed seed) { return erdos_renyi(size.nodes, size.edges, seed); }},
          {"pa",
           {"--nodes", "--degree"},
           [&](Seed seed) { return preferential_attachment(size.nodes, size.degree, seed); }},
          {"small-world",
           {"--nodes", "--degree", "--rewire"},
           [&](Seed seed) { return small_world(size.nodes, size.degree, size.rewire, seed); }},
          {"grid", {"--side"}, [&](Seed) { return square_grid(size.side); }},
          {"hierarchical", {"--levels"}, [&](Seed) { return hierarchical_graph(size.levels); }},
          {"planted",
           {"--nodes", "--edges", "--blocks", "--mixing"},
           [&](Seed seed) {
             return planted_blocks(size.nodes, size.edges, size.blocks, size.mixing, seed);
           }},
          {"blocks", {"--sizes", "--matrix"}, [&](Seed seed) {
             return stochastic_blocks(matrix, seed);
           }}};
}

std::vector<Count> parse_sizes(std::string_view list) {
  FieldSplitter splitter(',', false);
  std::vector<Count> sizes;
  for (const std::string_view size : splitter.split(list))
    sizes.push_back(static_cast<Count>(number_in(std::string(size), 1, max_nodes)));
  return sizes;
}

}  // namespace

int main(int argc, char** argv) {
  Tool tool("graph-classic", "Make a graph of a textbook family.", examples);
  std::string name;
  Sizes size;
  tool.positional("FAMILY", "er, pa, small-world, grid, hierarchical, planted or blocks", name);
  tool.number("--nodes", "For er, pa, small-world and planted", size.nodes, 1, max_nodes);
  tool.number("--edges", "For er and planted", size.edges, 0, max_edges);
  tool.number("--degree", "The links that each node adds, for pa and small-world", size.degree, 1,
              max_nodes);
  tool.real("--rewire", "The chance that a link of a small world moves", size.rewire, 0, 1);
  tool.number("--side", "The nodes along a side of a grid", size.side, 1, max_nodes);
  tool.number("--levels", "A hierarchical graph has 5^N nodes", size.levels, 1, max_nodes);
  tool.number("--blocks", "Planted node v is in block v modulo N", size.blocks, 1, max_nodes);
  tool.real("--mixing", "The share of planted edges that join two blocks", size.mixing, 0, 1);
  BlockMatrix matrix;
  tool.option("--sizes", "A,B", "The nodes in each block, for blocks",
              [&](const std::string& list) { matrix.sizes = parse_sizes(list); });
  std::string matrix_path;
  tool.input_file("--matrix", "FILE",
                  "The chance of a link, with a row and a column for each block", matrix_path);
  tool.flag("--directed", "For blocks: draw arcs from row to column",
            [&] { matrix.directed = true; });
  GraphOutput output(tool);
  output.offer_ensembles(tool);

  return tool.run(argc, argv, [&] {
    const std::vector<Family> families = families_of(size, matrix);
    const auto family = std::ranges::find(families, name, &Family::name);
    if (family == families.end())
      throw UsageError("name a family: er, pa, small-world, grid, hierarchical, planted or blocks");
    for (const Family& other : families) {
      for (const std::string& option : other.options) {
        if (tool.was_given(option) == (std::ranges::count(family->options, option) > 0)) continue;
        throw UsageError(
            fmt::format("{} takes exactly {}", name, fmt::join(family->options, ", ")));
      }
    }
    if (name != "blocks") tool.refuse_with(name, {"--directed"});
    output.check({});
    std::vector<BlockId> blocks;
    if (size.blocks > 0) blocks = planted_partition(size.nodes, size.edges, size.blocks);
    if (name == "blocks") {
      Input input = Input::open(matrix_path);
      matrix.probabilities = read_block_matrix(input, matrix.sizes.size(), matrix.directed);
      blocks = stochastic_partition(matrix);
    }
    const auto recipe = [&] {
      if (name == "blocks")
        return fmt::format("{}", std::tie(matrix.sizes, matrix.probabilities, matrix.directed));
      const auto [nodes, edges, degree, rewire, side, levels, block_count, mixing] = size;
      return fmt::format(
          "{}", std::tuple(nodes, edges, degree, rewire, side, levels, block_count, mixing));
    };
    output.write_samples({.origin = "family=" + name, .blocks = blocks}, recipe,
                         [&](std::size_t /*index*/, Seed seed) { return family->draw(seed); });
    return exit_success;
  });
}
