#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "common/graph_output.hpp"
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

std::vector<Family> families_of(const Sizes& size) {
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
          {"planted", {"--nodes", "--edges", "--blocks", "--mixing"}, [&](Seed seed) {
             return planted_blocks(size.nodes, size.edges, size.blocks, size.mixing, seed);
           }}};
}

}  // namespace

int main(int argc, char** argv) {
  Tool tool("graph-classic", "Make a graph of a textbook family.", examples);
  std::string name;
  Sizes size;
  tool.positional("FAMILY", "er, pa, small-world, grid, hierarchical or planted", name);
  tool.number("--nodes", "For er, pa, small-world and planted", size.nodes, 1, max_nodes);
  tool.number("--edges", "For er and planted", size.edges, 0, max_edges);
  tool.number("--degree", "The links that each node adds, for pa and small-world", size.degree, 1,
              max_nodes);
  tool.real("--rewire", "The chance that a link of a small world moves", size.rewire, 0, 1);
  tool.number("--side", "The nodes along a side of a grid", size.side, 1, max_nodes);
  tool.number("--levels", "A hierarchical graph has 5^N nodes", size.levels, 1, max_nodes);
  tool.number("--blocks", "Planted node v is in block v modulo N", size.blocks, 1, max_nodes);
  tool.real("--mixing", "The share of planted edges that join two blocks", size.mixing, 0, 1);
  GraphOutput output(tool);
  output.offer_ensembles(tool);

  return tool.run(argc, argv, [&] {
    const std::vector<Family> families = families_of(size);
    const auto family = std::ranges::find(families, name, &Family::name);
    if (family == families.end())
      throw UsageError("name a family: er, pa, small-world, grid, hierarchical or planted");
    for (const Family& other : families) {
      for (const std::string& option : other.options) {
        if (tool.was_given(option) == (std::ranges::count(family->options, option) > 0)) continue;
        throw UsageError(
            fmt::format("{} takes exactly {}", name, fmt::join(family->options, ", ")));
      }
    }
    output.check({});
    std::vector<BlockId> blocks;
    if (size.blocks > 0) blocks = planted_partition(size.nodes, size.edges, size.blocks);
    const auto recipe = [&] {
      const auto [nodes, edges, degree, rewire, side, levels, block_count, mixing] = size;
      return fmt::format(
          "{}", std::tuple(nodes, edges, degree, rewire, side, levels, block_count, mixing));
    };
    output.write_samples({.origin = "family=" + name, .blocks = blocks}, recipe,
                         [&](std::size_t /*index*/, Seed seed) { return family->draw(seed); });
    return exit_success;
  });
}
