#include <fmt/format.h>

#include <set>

#include "base/parallel.hpp"
#include "graph/adjacency.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace topoforge::test {
namespace {

using namespace std::string_literals;
using Cases = std::vector<std::pair<std::string, std::string>>;

std::string graphml(const std::string& body, const std::string& direction = "undirected") {
  return fmt::format(
      "<graphml><key id='k' for='node' attr.name='label'/>\n"
      "<graph edgedefault='{}'>\n{}</graph></graphml>",
      direction, body);
}

std::string repeated(const std::string& text, int times) {
  std::string whole;
  for (int time = 0; time < times; ++time) whole += text;
  return whole;
}

std::string as_metis(const EdgeList& list) {
  const Graph graph(list);
  std::string text = fmt::format("{} {}\n", list.node_count, list.edges.size());
  for (NodeId node = 0; node < list.node_count; ++node) {
    for (const NodeId other : graph.out()[node]) text += fmt::format("{} ", other + 1);
    text += "\n";
  }
  return text;
}

std::string pairs_from_one(const EdgeList& list, const char* line_end) {
  std::string text;
  for (const auto [source, target] : list.edges)
    text += fmt::format("{} {}{}", source + 1, target + 1, line_end);
  return text;
}

}  // namespace

TEST_CASE("each format is recognised by its content, with its names and its direction") {
  const std::string two_nodes = "<node id='a'/><node id='b'/>";
  for (const auto& [text, edges] :
       Cases{{"Creator \"x\"\ngraph [ directed 1 edge [ source 7 target 5 ]\n node [ id 5 label "
              "\"a ]\" "
              "graphics [ id 1 ] ] node [ id 7 label \"&#252;&amp; & \" ] ]",
              "\xc3\xbc& & >a ]"},
             {R"(graph [node [id 1 label "x"] node [id 2 label "x"] edge [source 1 target 2]])",
              "1-2"},
             {graphml("<edge source='b' target='a'/>" + two_nodes, "directed"), "b>a"},
             {graphml(two_nodes + "<node id='c'/><edge source='a' target='b'/><edge source='b' "
                                  "target='c' directed='true'/>"),
              "a>b b>a b>c"},
             {graphml("<node id='0'><data key='k'>A &amp; <![CDATA[<B>]]></data><data "
                      "key='x'><node id='no'/></data><graph><node id='1'><data "
                      "key='k'>C</data></node></graph></node><edge source='0' target='1'/>"),
              "C-A & <B>"},
             {"\r\n<?xml version='1.0' encoding='ISO-8859-1'?>" +
                  graphml("<node id='\xfc'/><node id='b'/><edge source='\xfc' target='b'/>"),
              "\xc3\xbc-b"},
             {"\xef\xbb\xbf<?xml version='1.0' encoding='UTF-16'?>" +
                  graphml(two_nodes + "<edge source='a' target='b'/>"),
              "a-b"},
             {"%MatrixMarket matrix coordinate real symmetric\n% c\n4 4 2\n2 1 -1\n3 3 5\n", "1-2"},
             {"%%MatrixMarket matrix coordinate pattern general\n2 2 1\n2 1\n", "2>1"},
             {"%%MatrixMarket matrix coordinate pattern general\n1 2 1\n1 1\n", "L1-R1"},
             {"*Vertices 2\r\n2 \"New York\" 0.5\r\n1 b\r\n*Arcs\r\n*Edges\r\n1 2 0.5\r\n",
              "b-New York"},
             {"% c\n*Network n\n*vertices 3\n*arcslist\n1 2 3\n*Edges :1 \"r\"\n2 3\n*Partition "
              "p\n*Vertices 3\n1\n1\n2\n",
              "1>2 1>3 2>3 3>2"},
             {"*Vertices 2\n*Matrix\n0.0 0e5\n0.5 0\n", "2>1"},
             {"*Vertices 3 1\n*Matrix\n0 1\n", "1-3"},
             {"% c\n4 2\n3\n\n1 4\n3\n", "1-3 3-4"},
             {"3 2 011 2\n5 5 2 0.5 3 7\n5 5 1 0.5\n5 5 1 7\n", "1-2 1-3"},
             {"2 1\n0 5 5\n1 6 6\n1 0 3\n", "0-1"},
             {"7 @Austin,+TX + bb\t(2) &1 -> <9> {-1} =a.net r0\n9 @? (1) -> <7> =10.0.0.1! r1\n-1 "
              "=x r1\n",
              "7-9"}}) {
    CHECK(edges_of(text) == edges);
  }
  CHECK(edges_of("2 1\n2\n1\n", {.directed = true}) == "1>2 2>1");
  CHECK(edges_of("%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 1\n",
                 {.directed = true}) == "1>2 2>1");
}

TEST_CASE("damage in any format is refused with its line and cause") {
  const std::string metis = as_metis(complete_graph(9));
  for (const auto& [text, cause] :
       Cases{{"graph [\nnode [ id 1 ]\nnode [ id 1 ] ]", "line 3: node '1' is declared twice"},
             {"graph [ node [ id 1 label \"a\n\n", "line 1: the string"},
             {"graph [\r\n\r node [ id \0 ] ]"s, "line 3: holds a NUL"},
             {"graph [ ]\ngraph [ ]", "line 2: a second graph"},
             {graphml("<node id='a'/>\n<edge source='a' target='b'/>"),
              "line 4: node 'b' is not declared"},
             {graphml("<node id='a&b'/>"), "line 3: this is not well-formed XML"},
             {graphml("<node/>"), "line 3: the element has no id"},
             {graphml("<hyperedge/>"), "line 3: a hyperedge"},
             {"<?xml version='1.0'?>\n<Error/>", "line 2: this is XML, but no GraphML"},
             {"*Vertices 2\n1 \"a\"\n", "line 2: ends before any *Edges"},
             {"*Vertices 2\n*Edges\n1 3\n", "line 3: '3' is not a node from 1 to 2"},
             {"*Vertices 2\n*Edges\n1 2\n1", "line 4: '1' lacks a node"},
             {"*Vertices 2\n*Edges\n1 2\n\0\0"s, "line 4: holds a NUL"},
             {"*Vertices 2\n*Matrix\n0 1\n", "line 3: ends after 2 of the 4 cells"},
             {metis.substr(0, metis.size() - 17), "line 9: ends after 8 of the 9 nodes"},
             {metis + "1\n", "line 11: is a row beyond"},
             {"3 2\n0 0 0\n1 0 0\n2 0 0\n0 1 1\n", "line 5: ends after 1 of the 2 links"},
             {"7 @A (1) -> <9> =a r0\n", "line 1: node '9' is not declared"},
             {"7 @A (1) -> <9> =a r0\n9 @A (1) -> <7", "line 2: is cut short"},
             {"404: Not Found", "a failed download"},
             {"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", "Git LFS"},
             {"// seed=1\ndigraph { a -> b }", "a DOT graph"}}) {
    CHECK(contains(refusal_of(text), cause));
  }
  const ReadOptions as_given{.format = "metis"};
  CHECK(contains(refusal_of("3 2\n2\n1\n1 2\n", as_given), "line 4: the row and those above"));
  CHECK(contains(refusal_of("2 2\n2\n1\n", as_given), "line 1: declares 2 edges"));
}

TEST_CASE("input past a limit is refused") {
  for (const auto& [text, cause] :
       Cases{{"graph [ " + repeated("a [ ", 100'000), "nested past the limit"},
             {"graph [ a \"" + std::string(6 << 20, 'x'), "longer than the limit"},
             {graphml(repeated("<a>", 100'000)), "nested past the limit"},
             {graphml("<node id='" + std::string(17 << 20, 'x')), "longer than the limit"},
             {"*Vertices 1000000000000\n*Edges\n", "line 1: is past the limit"},
             {"*Vertices 999999999\n*Edges\n", "line 1: declares 999999999 nodes"},
             {"%%MatrixMarket matrix coordinate real general\n999999999 999999999 0\n",
              "line 2: declares"},
             {"# topoforge: directed nodes=999999999 edges=0\n", "line 1: declares"}}) {
    CHECK(contains(refusal_of(text), cause));
  }
}

TEST_CASE("GraphML that is parsed in pieces reads as it does in one, wherever they are cut") {
  Random random(2);
  const std::string decoys = repeated("<a/>\n<edge source='0' target='x'/>", 12'000);
  std::string body;
  for (int node = 0; node < 40'000; ++node) {
    body += fmt::format(
        "<node id='{0}'><data key='k'>n{0}</data></node>\r\n<edge source='{0}' target='{1}'/>",
        node, random.below(40'000));
    if (node == 10'000) body += "<!--" + decoys + "-->";
    if (node == 15'000) body += "<desc><![CDATA[" + decoys + "]]></desc>";
    if (node == 20'000)
      body += "<node id='group'><data key='k'>g</data><graph edgedefault='directed'>";
    if (node == 30'000) body += "</graph></node>";
  }
  std::string serial;
  run_with_threads(1, [&] { serial = edges_of(graphml(body)); });
  CHECK(contains(serial, "n0>"));
  run_with_threads(3, [&] {
    CHECK((edges_of(graphml(body)) == serial));
    CHECK(contains(refusal_of(graphml(body + "<<")), "line 64003: this is not well-formed"));
    const std::string more = repeated("<edge source='1' target='2'/>\n", 30'000);
    CHECK(contains(refusal_of(graphml(body + more + "<node id='7'/>" + more)),
                   "line 94003: node '7' is declared twice"));
  });
}

TEST_CASE("formats of bare numbers are told apart, and give the graph that was written") {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const EdgeList graph = round == 0   ? random_graph(30'000, 60'000, false, random)
                           : round == 1 ? star_graph(200'000)
                                        : any_graph(40, false, random);
    if (graph.edges.empty()) continue;
    const NodeId nodes = graph.node_count;
    run_with_threads(3, [&] {
      for (const std::string& text :
           {as_metis(graph),
            fmt::format("*Vertices {}\r*Edges\r{}", nodes, pairs_from_one(graph, "\r")),
            fmt::format("%%MatrixMarket matrix coordinate real symmetric\n{0} {0} {1}\n{2}", nodes,
                        graph.edges.size(), pairs_from_one(graph, " -1e3\r\n"))}) {
        INFO(text.substr(0, 500));
        const EdgeList back = read_text(text).graph;
        CHECK(back.node_count == nodes);
        CHECK((back.edges == graph.edges));
      }
    });
    EdgeList shuffled = graph;
    random.shuffle(shuffled.edges);
    CHECK(read_text(pairs_from_one(shuffled, "\n")).graph.edges.size() == graph.edges.size());
  }
}

}  // namespace topoforge::test
