#include <fmt/format.h>

#include <set>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/base/parallel.hpp"
#include "topoforge/io/lines.hpp"

namespace topoforge::test {
namespace {

/// The edges by their labels, as "a-b c-d", or with ">" if directed.
std::string edges_of(const std::string& text, const ReadOptions& options = {}) {
  const auto [graph, labels, notes, is_numbered] = read_text(text, options);
  std::string edges;
  for (const auto [source, target] : graph.edges) {
    edges += fmt::format("{}{}{}{}", edges.empty() ? "" : " ", labels[source],
                         graph.directed ? '>' : '-', labels[target]);
  }
  return edges;
}

}  // namespace

TEST_CASE("awkward files give the right counts") {
  using Case = std::tuple<std::string, NodeId, std::size_t>;
  for (const auto& [file, nodes, edges] : std::vector<Case>{{"empty.txt", 0, 0},
                                                            {"comments-only.txt", 0, 0},
                                                            {"two-members.txt.gz", 4, 4},
                                                            {"id-2pow64.txt", 4, 2},
                                                            {"id-4e9.txt", 2, 1},
                                                            {"007-vs-7.txt", 4, 2},
                                                            {"negative.txt", 5, 3},
                                                            {"bom.txt", 4, 4},
                                                            {"utf16.txt", 4, 4},
                                                            {"bare-cr.txt", 4, 4},
                                                            {"semicolons.csv", 4, 4},
                                                            {"quoted-commas.csv", 3, 2},
                                                            {"header.csv", 4, 4},
                                                            {"title-header.csv", 4, 4},
                                                            {"hash-in-label.txt", 4, 3},
                                                            {"latin1.txt", 3, 2},
                                                            {"mixed-blanks.txt", 4, 4}}) {
    const EdgeList graph = read_file("tests/fixtures/awkward/" + file).graph;
    CHECK(Case{file, graph.node_count, graph.edges.size()} == Case{file, nodes, edges});
  }
}

TEST_CASE("damaged files are refused with their line and cause") {
  for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
           {"one-column.txt", "line 3: '5' has 1 field"},
           {"cut-last-line.txt", "line 4"},
           {"truncated.txt.gz", "the gzip data is cut"},
           {"flipped-bit.txt.gz", "the gzip data"},
           {"nul-bytes.txt", "line 3: holds a NUL"},
           {"empty-field.csv", "line 2: column 2 is empty"},
           {"html-page.txt", "this is an HTML page"},
           {"1e12-nodes.mtx", "line 2: declares more"},
           {"short.mtx", "line 4: ends after 2 of 4"},
           {"out-of-range.mtx", "line 4"},
           {"cut.gml", "line 13: the file ends before a closing ]"},
           {"undeclared.gml", "line 12: node '9' is not declared"},
           {"cut.graphml", "this is XML"}}) {
    const std::string path = "tests/fixtures/awkward/" + file;
    CHECK(contains(error_of([&] { read_file(path); }), fmt::format("{}: {}", file, cause)));
  }
}

TEST_CASE("delimiters and headers are recognised") {
  for (const auto& [text, edges] : std::vector<std::pair<std::string, std::string>>{
           {"1|2|-1\n2|3|0\n", "1-2 2-3"},
           {"1, 2\n2, 3\n,,\n", "1-2 2-3"},
           {"1 2 0,5\n3 4 1,5\n", "1-2 3-4"},
           {"1 2\t0.5\n3 4\t1\n", "1-2 3-4"},
           {"1\t2\n2\t3\n3\t4\n4 5\n", "1-2 2-3 3-4 4-5"},
           {"1 2 {}\n2 3 {'weight': 2}\n3 4 # spare\n", "1-2 2-3 3-4"},
           {"New York,New Jersey\n", "New York-New Jersey"},
           {"Perth,+AU Sydney,+AU 1\nSydney,+AU Hobart,+AU 2\n",
            "Perth,+AU-Sydney,+AU Sydney,+AU-Hobart,+AU"},
           {"time;DST IP;Src_IP\n9;b;a\n", "a-b"},
           {"SrcAddr,Sport,DstAddr\n10.0.0.1,80,::1\n", "10.0.0.1>::1"},
           {"left right\n1 2\n2 3\n", "1-2 2-3"},
           {"source,target\na,b\nsource,target\nb,c\n", "a-b b-c"},
           {"node1 node2\nnode3 node4\n", "node1-node2 node3-node4"},
           {"src dst\ndst x\n", "src-dst dst-x"},
           {"hub 1\n1 2\n2 3\n", "hub-1 1-2 2-3"},
           {"\"a \"\"b\"\"\" \"#c\"\n", "a \"b\"-#c"}}) {
    CHECK(edges_of(text) == edges);
  }
  CHECK(edges_of("g a b\ng b c\n", {.columns = {"3", "2"}, .directed = true}) == "b>a c>b");
  CHECK(edges_of("Links\nx,y,z\nq,a,b\n", {.columns = {"Y", "z"}}) == "a-b");
}

TEST_CASE("a table that is plainly no edge list is refused, but a star is read") {
  std::string named;
  std::string star;
  for (int row = 0; row < 50; ++row) {
    named += fmt::format("g1 {} {}\n", row % 7, row % 11);
    star += fmt::format("hub {} {}\n", row, row % 3);
  }
  CHECK(contains(error_of([&] { read_text(named); }), "--columns 2,3"));
  CHECK(contains(error_of([] { read_text("1,2\n#N/A,3\n"); }), "line 2: '#N/A,3' starts with"));
  CHECK(read_text(star).graph.edges.size() == 50);
  CHECK(contains(error_of([] { read_text("1 2 3 4 5\n2 1\n"); }), "may be no edge list"));
  CHECK(contains(error_of([] { read_text("1,2,\"x\n3,4\"\n"); }), "line 1: the quote"));
  CHECK(contains(error_of([] { read_text("a,b\n", {.columns = {"x", "y"}}); }), "no header row"));
  CHECK(contains(error_of([] { read_text("1 2\n3 " + std::string(3 * max_line_length, 'x')); }),
                 "line 2: is longer than"));
}

TEST_CASE("GML and Matrix Market keep their direction and their isolated nodes") {
  const std::string gml =
      "Creator \"x\"\ngraph [ directed 1 edge [ source 7 target 5 ]\n node [ id 5 label \"a ]\" "
      "graphics [ x 1 ] ] node [ id 7 label \"b\" ] node [ id 9 label \"c\" ] ]";
  CHECK(edges_of(gml) == "b>a ]");
  CHECK(read_text(gml).graph.node_count == 3);
  const std::string matrix =
      "%%MatrixMarket matrix coordinate real symmetric\n% c\n4 4 2\n2 1 -1\n3 3 5\n";
  CHECK(edges_of(matrix) == "1-2");
  CHECK(edges_of(matrix, {.directed = true}) == "1>2 2>1");
  CHECK(read_text(matrix).graph.node_count == 4);
}

TEST_CASE("the parallel reader returns every line of a long input, and counts lines rightly") {
  Random random(1);
  for (const std::string line_end : {"\n", "\r\n", "\r"}) {
    std::vector<std::string> ends;
    std::string text;
    for (int line = 0; line < 60'000; ++line) {
      for (const char* after :
           {random.pick(std::array{" ", "\t", "  "}), random.pick(std::array{"", "", " 7"})}) {
        const std::string number = std::to_string(random() >> (30 + random.below(34)));
        ends.push_back(random.pick(std::array{"", "", "", "", "0", "n"}) + number);
        text += ends.back() + after;
      }
      text += line_end;
    }
    run_with_threads(7, [&] {
      const auto [graph, labels, notes, is_numbered] = read_text(text, {.multigraph = true});
      std::vector<std::string> found;
      for (const auto [source, target] : graph.edges) {
        found.emplace_back(labels[source]);
        found.emplace_back(labels[target]);
      }
      CHECK((found == ends));
      CHECK(graph.node_count == std::set(ends.begin(), ends.end()).size());
      CHECK(contains(error_of([&] { read_text(fmt::format("{0}5\n{0}6\n", text)); }),
                     "line 60001: '5'"));
    });
  }
}

}  // namespace topoforge::test
