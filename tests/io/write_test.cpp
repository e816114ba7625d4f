#include <fmt/format.h>

#include <set>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/shell.hpp"
#include "topoforge/io/edge_list_writer.hpp"
#include "topoforge/io/node_table.hpp"

namespace topoforge::test {
namespace {

std::string written(const EdgeList& graph, const std::string& name,
                    const Labels* labels = nullptr) {
  const Shell shell;
  Output output(shell.path(name));
  write_edge_list(output, graph, {.labels = labels});
  output.commit();
  return shell.read(name);
}

Labels awkward_labels() {
  Labels labels;
  for (const char* label : {"source", "target", "New York", "a,b", "#1", "say \"hi\"", "x\ty",
                            " padded ", "%5", "Z\xfcrich", "node", "alone; really"}) {
    labels.add(label);
  }
  return labels;
}

}  // namespace

TEST_CASE("numbers of every length are written as printf would") {
  Random random(1);
  EdgeList graph{max_nodes};
  for (NodeId power = 1; power < max_nodes; power *= 10) graph.edges.push_back({power - 1, power});
  graph.edges.push_back({max_nodes - 1, 0});
  while (graph.edges.size() < 100'000) {
    graph.edges.push_back(
        {random.below(NodeId{max_nodes}) >> random.below(30), random.below(100'000U)});
  }
  std::string expected = "# topoforge: undirected nodes=1000000000 edges=100000 numbered\n";
  for (const auto [source, target] : graph.edges)
    expected += fmt::format("{} {}\n", source, target);
  CHECK((written(graph, "g.txt") == expected));
}

TEST_CASE("a written graph reads back whole under each compression, and not if it is cut") {
  Random random(2);
  const EdgeList graph = random_multigraph(90'000, 70'000, true, random);
  for (const char* name : {"g.txt", "g.gz", "g.bz2", "g.xz"}) {
    const std::string bytes = written(graph, name);
    auto [back, labels, notes, is_numbered] = read_text(bytes, {.multigraph = true});
    for (auto& [source, target] : back.edges) {
      source = std::stoi(std::string(labels[source]));
      target = std::stoi(std::string(labels[target]));
    }
    CHECK(back.directed);
    CHECK(back.node_count == graph.node_count);
    CHECK((back.edges == graph.edges));
    for (const std::size_t cut : {bytes.size() / 2, bytes.size() - 30}) {
      CHECK(contains(error_of([&] { read_text(bytes.substr(0, cut)); }), "text: "));
    }
  }
}

TEST_CASE("any label survives an edge list, also on a node without edges") {
  const Labels labels = awkward_labels();
  EdgeList graph = path_graph(labels.size() - 1);
  ++graph.node_count;
  const LoadedGraph back = read_text(written(graph, "g.txt", &labels));
  REQUIRE(back.labels.size() == labels.size());
  for (NodeId node = 0; node < labels.size(); ++node) CHECK(back.labels[node] == labels[node]);
  CHECK(back.graph.edges == graph.edges);
}

TEST_CASE("an assignments file serves as a partition and as labels") {
  const Labels labels = awkward_labels();
  const std::vector<BlockId> block_of{1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0};
  const std::vector<NodeId> id_of{11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0};
  const Shell shell;
  Output output(shell.path("a.tsv"));
  write_assignments(output, labels, block_of, id_of);
  output.commit();
  const auto open = [&] { return Input::open(shell.path("a.tsv")); };

  Input partition = open();
  CHECK(read_partition(partition, labels).block_of == block_of);
  Input names = open();
  const Labels by_id = read_labels(names, std::vector<Count>{5, 7});
  for (NodeId node = 0; node < labels.size(); ++node) CHECK(by_id[id_of[node]] == labels[node]);
  Input foreign = open();
  CHECK(contains(error_of([&] { read_labels(foreign, std::vector<Count>{6, 6}); }), "another fit"));
}

TEST_CASE("a partition may be typed freely, but must give each node one block") {
  const Labels labels = read_text("a b\nb c\n").labels;
  const auto blocks = [&](const std::string& text) {
    Input input = Input::from_bytes("p", text);
    return read_partition(input, labels).block_of;
  };
  CHECK(blocks("c 10\nb 9\na 10\nz 1\n") == std::vector<BlockId>{1, 0, 1});
  CHECK(blocks("Block;Node\r\nedge;a\r\ncore;b\r\nedge;c\r\n") == std::vector<BlockId>{1, 0, 1});
  CHECK(contains(error_of([&] { blocks("a 1\nb 1\n"); }), "no block for node 'c'"));
  CHECK(contains(error_of([&] { blocks("a 1\nb 1\nc 1\na 2\n"); }), "line 4: node 'a'"));
}

}  // namespace topoforge::test
