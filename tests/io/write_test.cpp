#include <fmt/format.h>

#include <set>

#include "graph/label_index.hpp"
#include "io/table/node_table.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/shell.hpp"
#include "topoforge/io.hpp"

namespace topoforge::test {
namespace {

std::string written(const EdgeList& graph, const std::string& name,
                    const WriteOptions& options = {}) {
  const Shell shell;
  Output output(shell.path(name));
  write_graph(output, graph, options);
  output.commit();
  return shell.read(name);
}

/// Each node with its block, and each edge, by their labels.
std::multiset<std::string> contents(const LoadedGraph& loaded, bool with_blocks) {
  std::multiset<std::string> lines;
  for (NodeId node = 0; node < loaded.labels.size(); ++node) {
    lines.insert(
        fmt::format("{} in {}", loaded.labels[node], with_blocks ? loaded.blocks.at(node) : 0));
  }
  for (const Edge edge : loaded.graph.edges) {
    lines.insert(fmt::format("{}\n{}\n{}", loaded.labels[edge.source], loaded.labels[edge.target],
                             loaded.graph.directed));
  }
  return lines;
}

Labels random_labels(NodeId count, Random& random) {
  constexpr std::array parts{"a", "B",  "7",        "0",      " ",      "\t",
                             ",", ";",  "|",        "\"",     "'",      "#",
                             "%", "=",  "-",        "&",      "&amp;",  "<",
                             "]", "\\", "\xc3\xbc", "source", "target", "\xf0\x9f\x8c\x8d"};
  LabelIndex index;
  while (index.labels().size() < count) {
    std::string label = random.pick(parts);
    while (random.below(3U) > 0) label += random.pick(parts);
    index.resolve(label);
  }
  return std::move(index).take_labels();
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
    LoadedGraph loaded = read_text(bytes, {.multigraph = true});
    EdgeList& back = loaded.graph;
    const Labels& labels = loaded.labels;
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
  const LoadedGraph back = read_text(written(graph, "g.txt", {.labels = &labels}));
  REQUIRE(back.labels.size() == labels.size());
  for (NodeId node = 0; node < labels.size(); ++node) CHECK(back.labels[node] == labels[node]);
  CHECK(back.graph.edges == graph.edges);
}

TEST_CASE("random graphs with random labels come back from every format that is also read") {
  Random random(3);
  for (int round = 0; round < 100; ++round) {
    const NodeId nodes = round == 0 ? 20'000 : 2 + random.below(30U);
    LoadedGraph original{
        .graph = random_multigraph(nodes, nodes + random.below(nodes), round % 2 == 0, random),
        .labels = random_labels(nodes, random),
        .blocks = random_partition(nodes, 2, random).block_of};
    for (const std::string format : {"edgelist", "graphml", "gml", "json", "csv"}) {
      if (format == "csv") keep_min_degree(original, 1);
      const std::string text = written(original.graph, "g",
                                       {.format = format,
                                        .origin = "seed=1",
                                        .labels = &original.labels,
                                        .blocks = original.blocks});
      INFO(text.substr(0, 2000));
      const bool has_blocks = format != "edgelist";
      CHECK((contents(read_text(text, {.multigraph = true}), has_blocks) ==
             contents(original, has_blocks)));
    }
  }
}

TEST_CASE("each format is spelt as its readers expect, and labels stay text") {
  Labels labels;
  for (const char* label : {"=1+\"<b>\"", "Z\xfc\\", "\xc3\xbc&"}) labels.add(label);
  EdgeList graph = graph_of({{0, 1}}, true);
  graph.node_count = 3;
  const std::vector<BlockId> blocks{0, 13, 1};
  const auto text_in = [&](const std::string& format) {
    return written(graph, "g", {.format = format, .labels = &labels, .blocks = blocks});
  };
  CHECK(
      text_in("csv") ==
      "source,target,source_block,target_block,type\n\"'=1+\"\"<b>\"\"\",Z\xfc\\,0,13,Directed\n");
  CHECK(
      contains(text_in("graphml"), R"(<edge source="=1+&quot;&lt;b&gt;&quot;" target="Z\xFC\"/>)"));
  CHECK(contains(text_in("gml"), "label \"&#252;&amp;\"\n    block 1\n"));
  CHECK(contains(text_in("dot"), R"(1 [label="Z\\xFC\\"] [block=13, fillcolor=2];)"));
  CHECK(contains(text_in("dot"), "0 -> 1;\n}\n"));
  CHECK(text_in("orbis") == "0 1\n");
  CHECK(text_in("inet") == "3 1\n0 0 0\n1 0 0\n2 0 0\n0 1 1\n");
  CHECK(read_text(text_in("inet")).graph.node_count == 3);
  for (const std::string format : {"edgelist", "graphml", "gml", "json"}) {
    CHECK(read_text(written(graph, "g", {.format = format})).is_numbered);
    CHECK(!read_text(text_in(format)).is_numbered);
  }
  Output nowhere("/dev/null");
  CHECK(write_graph(nowhere, graph, {.format = "orbis", .labels = &labels}).size() == 3);
}

TEST_CASE("an assignments file serves as a partition and as labels") {
  const Labels labels = awkward_labels();
  const std::vector<BlockId> block_of{1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0};
  const std::vector<NodeId> id_of{11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0};
  const Shell shell;
  Output output(shell.path("a.tsv"));
  const Model model{.block_sizes = {5, 7}};
  write_assignments(output, labels, {model, id_of});
  output.commit();
  const auto open = [&] { return Input::open(shell.path("a.tsv")); };

  Input partition = open();
  CHECK(read_partition(partition, labels).block_of == block_of);
  Input names = open();
  const Labels by_id = read_labels(names, model).labels;
  for (NodeId node = 0; node < labels.size(); ++node) CHECK(by_id[id_of[node]] == labels[node]);
  Input foreign = open();
  CHECK(contains(error_of([&] { read_labels(foreign, {.block_sizes = {6, 6}}); }), "another fit"));
}

TEST_CASE("a partition may be typed freely, but must give each node one block") {
  const Labels labels = read_text("a b\nb c\n").labels;
  const auto blocks = [&](const std::string& text) {
    Input input = Input::from_bytes("p", text);
    return read_partition(input, labels).block_of;
  };
  CHECK(blocks("c 10\nb 9\na 10\nz 1\n") == std::vector<BlockId>{1, 0, 1});
  CHECK(blocks("Block;Node\r\nedge;a\r\ncore;b\r\nedge;c\r\n") == std::vector<BlockId>{1, 0, 1});
  CHECK(contains(error_of([&] { blocks("\"Open title\n1 1\n2 1\n"); }), "line 1: the quote"));
  CHECK(contains(error_of([&] { blocks("a 1\nb 1\n"); }), "no block for node 'c'"));
  CHECK(contains(error_of([&] { blocks("a 1\nb 1\nc 1\na 2\n"); }), "line 4: node 'a'"));
}

}  // namespace topoforge::test
