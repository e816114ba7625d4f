#include <fmt/format.h>
#include <fmt/ranges.h>

#include <regex>
#include <set>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/shell.hpp"

namespace topoforge::test {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

std::string fixture(const std::string& name) {
  Input input = Input::open(TOPOFORGE_ROOT "/tests/fixtures/cases/" + name);
  return std::string(input.peek(1 << 20));
}

std::string notes_of(const std::string& text, const ReadOptions& options = {}) {
  std::string notes;
  for (const std::string& note : read_text(text, options).notes) notes += note + "\n";
  return notes;
}

/// The edges that following a refusal's advice gives. Empty if it advises no columns.
std::string edges_as_advised(const std::string& text) {
  const std::string refusal = refusal_of(text);
  REQUIRE(!refusal.empty());
  std::smatch columns;
  if (!std::regex_search(refusal, columns, std::regex("--columns ([0-9]+),([0-9]+)"))) return "";
  return edges_of(text, {.columns = {columns[1], columns[2]}});
}

}  // namespace

TEST_CASE("the formats of network measurement and simulation give their own graphs") {
  for (const auto& [file, edges] :
       Cases{{"argus-nonip.csv", "192.0.2.1>192.0.2.2 192.0.2.3>192.0.2.4 192.0.2.5>192.0.2.6"},
             {"zeek.json", "192.0.2.1>192.0.2.2 192.0.2.3>192.0.2.2"},
             {"zeek-cut-comma.log", "192.0.2.1>192.0.2.2"},
             {"ark-aslinks.txt", "64500-64501 64500-64503 64500-64504 64501-64502 64502-64503"},
             {"itdk.links", "N1-N2 N1-N3 N2-N3"},
             {"tiny.brite", "0-1 1-2 1-3"},
             {"prefixed.graphml", "a-b"},
             {"graphml-windows-1252.graphml", "a-b"},
             {"yed.graphml", "router-a>router-b"},
             {"gml-entities.gml", "Z\xc3\xbcrich-Gen\xc3\xa8ve"},
             {"pajek-partition-first.paj", "a>b b>c"},
             {"pajek-neg.net", "1>2 1>3 2>3"},
             {"gephi-mixed.csv", "a>b b>c c>b"},
             {"konect-dynamic.txt", "1-2 2-3"},
             {"metis-lookalike.txt", "4-2 2-3 2-1"},
             {"header-mid.txt", "core1-core2 core1-agg1 agg1-tor1 router-a-router-b tor2-agg2"}}) {
    INFO(file);
    CHECK(edges_of(fixture(file)) == edges);
  }
  CHECK(read_text(fixture("repetita12.graph"), {.directed = false}).graph.edges.size() == 11);
  CHECK(edges_of("link L1: N1:192.0.2.1 N2 N7:192.0.2.3\nlink L2: N9\n") == "N1-N2 N1-N7 N2-N7");
  CHECK(edges_of("<?xml version='1.0' encoding='windows-1252'?><graphml><graph><node id='\x80'/>"
                 "<node id='b'/><edge source='\x80' target='b'/></graph></graphml>") ==
        "\xe2\x82\xac-b");
  CHECK(edges_of("<a> <http://b/>\n<http://b/> <c>\n", {.format = "edgelist"}) ==
        "<a>-<http://b/> <http://b/>-<c>");
  CHECK(edges_of("<http://a/> <http://b/>\n") == "<http://a/>-<http://b/>");
}

TEST_CASE("JSON is read as a node-link graph or as a record on each line") {
  for (
      const auto& [text, edges] : Cases{
          {R"({"links": [{"source": 2, "target": 1}], "nodes": [{"id": 1}, {"id": 2}], "directed": true})",
           "2>1"},
          {R"({"nodes": [{"name": "a"}, {"name": "b\u00fc"}], "edges": [{"target": 1, "source": 0}]})",
           "a-b\xc3\xbc"},
          {R"({"nodes": [{"id": [0, 1]}, "x"], "links": [{"source": [0,1], "target": "x", "w": NaN}]})",
           "[0,1]-x"},
          {"{\"from\": \"a\", \"to\": \"b\"}\r\n\n{\"to\": \"c\", \"from\": \"b\"}", "a-b b-c"},
          {"{\"event\": \"stats\"}\n{\"src_ip\": \"::1\", \"dest_ip\": \"::2\"}\n", "::1>::2"}}) {
    CHECK(edges_of(text) == edges);
  }
  CHECK(edges_of("{\"p\": 1, \"q\": 2}\n", {.columns = {"q", "p"}}) == "2-1");
}

TEST_CASE("damage in the formats of the field is refused with its cause") {
  const std::string brite = fixture("tiny.brite");
  const std::string repetita = fixture("repetita12.graph");
  std::string crowd = "link L1:";
  for (int router = 0; router <= 10'000; ++router) crowd += fmt::format(" N{}", router);
  for (const auto& [text, cause] : Cases{
           {brite.substr(0, brite.rfind("2\t3\t1")), "ends after 2 of the 3 edges"},
           {brite.substr(0, brite.find("Edges: (")), "ends before its edges"},
           {repetita + "more 0 1 1 1 1\n", "is a row beyond the 22 edges"},
           {repetita.substr(0, repetita.size() - 6), "but row 22 of the 22 edges needs 6"},
           {fixture("itdk.links") + "link L4: 192.0.2.1 N2\n", "line 5: '192.0.2.1' is no router"},
           {crowd, "past the limit of 10000 routers"},
           {fixture("ark-aslinks.txt") + "D\t645", "line 9: is no whole"},
           {fixture("zeek.json") + R"({"ts":3.0,"id.orig_h":"192)", "line 3: the JSON is cut"},
           {"{\"nodes\": [{\"id\": 1}],\n\"links\": [{\"source\": 1, \"target\": 2}]}",
            "line 2: node '2' is not declared"},
           {"{\"nodes\": [{\"id\": 1}],\n\"links\": [", "the JSON is cut short"},
           {"{\"format\": \"model\",\n\"nodes\": 5}", "no node-link graph"},
           {"{\"nodes\": [], \"links\": []}\n{\"nodes\": [], \"links\": []}", "a second graph"},
           {"<?xml version='1.0' encoding='EBCDIC-9'?><graphml/>", "unknown encoding 'EBCDIC-9'"},
           {std::string("{\"nodes\": [],\n\"links\": [[") + '\0' + "]]}", "line 2: holds a NUL"},
           {"<network><link/></network>", "this is XML, but no GraphML"}}) {
    CHECK(contains(refusal_of(text), cause));
  }
}

TEST_CASE("a table is an edge list only on evidence, and advice gives the right graph") {
  for (const auto& [text, cause] :
       Cases{{fixture("adj.txt"), "adjacency matrix"},
             {",a,b,c\na,0,2,0\nb,2,0,7\nc,0,7,0\n", "adjacency matrix"},
             {fixture("gephi-adjlist.csv"), "has 4 fields"},
             {fixture("grid-tuples.txt"), "lack their quotes"},
             {fixture("dimacs.col"), "DIMACS"},
             {"0.5 0.25\n0.75 0.125\n", "holds fractions"},
             {"ann,lee,york,uk\nbob,ray,lyon,fr\n", "share no label"},
             {"It was a dark night\nand it rained\n", "may be no edge list"}}) {
    CHECK(contains(refusal_of(text), cause));
    CHECK(edges_as_advised(text).empty());
  }
  for (const auto& [file, edges] :
       Cases{{"lldp.csv", "r1-r2 r1-r3 r2-r3"},
             {"net.sif", "r1-r2 r1-r3 r2-r3 r3-r4"},
             {"nfdump-q.csv", "192.0.2.5-192.0.2.6 192.0.2.1-192.0.2.2 192.0.2.3-192.0.2.4"},
             {"vpc-nohead-nodata-first.log",
              "192.0.2.1-192.0.2.2 192.0.2.1-192.0.2.3 192.0.2.2-192.0.2.3"},
             {"sflow.csv", "192.0.2.1-192.0.2.2 192.0.2.2-192.0.2.3"}}) {
    INFO(file);
    CHECK(edges_as_advised(fixture(file)) == edges);
  }
}

TEST_CASE("nodes of two sorts are an edge list, though they share no label") {
  std::string ratings;
  for (int row = 0; row < 100; ++row)
    ratings += fmt::format("{} {} {}\n", row % 20, 100 + row, row % 19);
  CHECK(read_text(ratings).graph.edges.size() == 100);
  CHECK(edges_of("ann,web,tcp\nbob,dns,udp\ncyd,web,tcp\n") == "ann-web web-cyd bob-dns");
  CHECK(edges_of("Links of last March\nnode1 node2\na b\n") == "a-b");
}

TEST_CASE("a first row that may be a header or an edge names the option that settles it") {
  const std::string like_edges = fixture("header-first.txt");
  CHECK(read_text(like_edges).graph.edges.size() == 3);
  CHECK(contains(notes_of(like_edges), "--header yes"));
  CHECK(read_text(like_edges, {.has_header = true}).graph.edges.size() == 2);
  CHECK(notes_of(like_edges, {.has_header = false}).empty());

  const std::string unknown = fixture("unknown-header.csv");
  CHECK(edges_of(unknown) == "r1-r2 r2-r3 r3-r4");
  CHECK(contains(notes_of(unknown), "--header no"));
  CHECK(read_text(unknown, {.has_header = false}).graph.edges.size() == 4);
  CHECK(edges_of("source,target\na,b\n", {.has_header = false}) == "source-target a-b");

  std::string long_file = "core spine\n";
  for (int row = 0; row < 1000; ++row) long_file += fmt::format("{} {}\n", row, row + 1);
  CHECK(contains(refusal_of(long_file + "5 core\n"), "'core' is also a node; give --header"));
}

TEST_CASE("a row as wide as the data is never dropped without a message") {
  CHECK(contains(refusal_of(fixture("hash-label.csv")),
                 "line 2: '#ops,alice' may be a comment or an edge"));
  CHECK(contains(notes_of("1 2\n#2 3\n# not this\n3 4\n"),
                 "1 comment as wide as the data (first on line 2)"));
  CHECK(contains(notes_of("Links, March\nsource,target\n1,2\n"),
                 "line 1, 'Links, March', as a title"));
  CHECK(edges_of("a b\nb c\nsrc dst\nc d\n") == "a-b b-c c-d src-dst");

  // Whatever the labels, each row of an edge list becomes an edge or is named in a message.
  constexpr std::array words{"source", "target", "src",  "dst",  "from",     "to",
                             "node1",  "node2",  "core", "edge", "router-a", "router-b",
                             "r1",     "tor2",   "7",    "12"};
  Random random(4);
  for (int round = 0; round < 3000; ++round) {
    std::set<std::string> distinct;
    std::vector<std::string> rows;
    for (std::size_t count = 1 + random.below(6U); rows.size() < count;) {
      const std::string row = fmt::format("{} {}", random.pick(words), random.pick(words));
      if (distinct.insert(row).second) rows.push_back(row);
    }
    const std::string text = fmt::format("{}\n", fmt::join(rows, "\n"));
    INFO(text);
    if (!refusal_of(text).empty()) continue;
    const LoadedGraph loaded = read_text(text, {.multigraph = true});
    const auto skipped = std::ranges::count_if(
        loaded.notes, [](const auto& note) { return note.starts_with("skipped"); });
    const bool names_header =
        contains(loaded.description, "header on") && !contains(notes_of(text), "as the header");
    CHECK(loaded.graph.edges.size() + skipped + names_header == rows.size());
  }
}

TEST_CASE("our own file is cut if its last number may have lost a digit") {
  CHECK(contains(refusal_of(fixture("cut-last-digit.txt")), "line 3: the file seems to be cut"));
  CHECK(edges_of("# topoforge: undirected nodes=13 edges=2 numbered\n0 1\n1 2") == "0-1 1-2");
  CHECK(contains(refusal_of("# topoforge: undirected nodes=2 edges=1\nOslo Berg"),
                 "seems to be cut"));
}

TEST_CASE("the tools say what they read, and in a batch only what they decided") {
  const Shell shell;
  shell.write("plain.csv", "src,dst\n1,2\n2,3\n");
  shell.write("snap.txt", fixture("snap-directed.txt"));
  CHECK(shell.run("graph-metrics plain.csv").err ==
        "graph-metrics: plain.csv: CSV, columns 1 'src' and 2 'dst', header on line 1, undirected, "
        "3 nodes, 2 edges\n");
  const std::string batch = shell.run("graph-metrics plain.csv snap.txt").err;
  CHECK(!contains(batch, "plain.csv"));
  CHECK(contains(batch, "--directed"));
}

TEST_CASE("an empty pipe is a failure, and an empty file a graph without nodes") {
  const Shell shell;
  shell.write("keep.txt", "1 2\n");
  shell.write("empty.txt", "");
  const auto piped = shell.run("sbm-generate missing.json | graph-convert -o keep.txt");
  CHECK(piped.status == 1);
  CHECK(contains(piped.err, "the pipe is empty"));
  CHECK(shell.read("keep.txt") == "1 2\n");
  CHECK(contains(shell.run("graph-convert < empty.txt").out, "nodes=0"));
}

}  // namespace topoforge::test
