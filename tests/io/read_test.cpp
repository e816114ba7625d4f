#include <fmt/format.h>

#include <set>

#include "base/parallel.hpp"
#include "io/stream/lines.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace topoforge::test {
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
           {"1e12-nodes.mtx", "line 2: is past the limit"},
           {"short.mtx", "line 4: ends after 2 of the 4"},
           {"out-of-range.mtx", "line 4"},
           {"cut.gml", "line 13: the file ends before a closing ]"},
           {"undeclared.gml", "line 10: node '9' is not declared"},
           {"cut.graphml", "line 6: the file ends before </graphml>"}}) {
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
           {"time;DST IP;Src_IP\n9;b;a\n", "a>b"},
           {"SrcAddr,Sport,DstAddr\n10.0.0.1,80,::1\n", "10.0.0.1>::1"},
           {"from\tto\tkm\nPraha 2\t1\t5\n2 B\t3\t7\n", "Praha 2-1 2 B-3"},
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
  CHECK(contains(error_of([] { read_text("1,2,\"x\n3,4\n"); }), "line 1: the quote"));
  CHECK(contains(error_of([] { read_text("a,b\n", {.columns = {"x", "y"}}); }), "no header row"));
  CHECK(contains(error_of([] { read_text("1 2\n3 " + std::string(3 * max_line_length, 'x')); }),
                 "line 2: is longer than"));
}

TEST_CASE("tables are read as programs and people save them") {
  for (const auto& [text, edges] : std::vector<std::pair<std::string, std::string>>{
           {"from,to,note\na,b,\"one\r\ntwo, \"\"x\"\"\"\nb,c,\n", "a-b b-c"},
           {"\"Link\nlist\",,\nfrom,to,note\n\"New\nYork\",b,\n", "New York-b"},
           {"source,target\n(id),(id)\n1,2\n2,3\n", "1-2 2-3"},
           {"peer,upstream\n[-],[-]\n1,2\n2,3\n", "1-2 2-3"},
           {"left,right,speed\na,b,10\nb,c,10\nc,d,40\n", "a-b b-c c-d"},
           {"# time,src,dst\n7,a,b\n", "a-b"},
           {"# columns: src dst\n1 2 9\n", "1-2"},
           {"\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n", "a-b b-c"},
           {"Source,Target,Type\nb,a,Directed\n", "b>a"},
           {"sep=;\nsrc;dst\na;b\n\xef\xbb\xbfsrc;dst\nb;c\n", "a-b b-c"},
           {"```csv\n1,2\n```\n", "1-2"},
           {"% bip unweighted\n% 2 1 2\n1 1\n1 2\n", "L1-R1 L1-R2"},
           {"% asym\n2 1\n", "2>1"}}) {
    CHECK(edges_of(text) == edges);
  }
}

TEST_CASE("flow logs are directed, and only their flows are edges") {
  const std::string zeek =
      "#separator \\x09\n#path\thttp\n#fields\tts\tid.orig_h\tid.orig_p\tid.resp_h\tagent\n"
      "#types\ttime\taddr\tport\taddr\tstring\n1.5\t10.0.0.2\t80\tfe80::1\t\"odd\n#close\t2024\n";
  const std::string nfdump =
      "ts,te,td,sa,da,sp,dp\n1,2,3,10.0.0.2,fe80::1,80,81\nSummary\n"
      "flows,bytes,packets,avg_bps,avg_pps,avg_bpp\n1,20,3,40,5,6\n";
  const std::string argus =
      "StartTime,Proto,SrcAddr,Sport,Dir,DstAddr,Dport\n1,man,0,0,,0,0\n"
      "2,tcp,10.0.0.2,80,   ->,fe80::1,81\n";
  for (const std::string& log : {zeek, nfdump, argus}) {
    for (const std::string& text : {log, log + log}) {
      CHECK(edges_of(text) == "10.0.0.2>fe80::1");
      CHECK(read_text(text).graph.node_count == 2);
    }
  }
  CHECK(edges_of(zeek, {.columns = {"id.orig_p", "ts"}}) == "80>1.5");
  CHECK(contains(refusal_of(zeek + "#fields\tts\tuid\n"), "line 7: a log with other fields"));
  CHECK(contains(refusal_of("#fields\tts\tmac\n1.5\tx\n"), "columns 'id.orig_h' and"));
  CHECK(contains(refusal_of(argus + "3,tcp,10.0.0.2,80,->,10.0"),
                 "line 4: the file seems to be cut"));
  CHECK(contains(
      refusal_of("Time Flgs SrcAddr Sport DstAddr Pkts\n1 10.0.0.1.80 10.0.0.2.81 4 CON\n"),
      "ra -c ,"));
}

TEST_CASE("columns that are plainly not the edge are refused with those that are") {
  Random random(1);
  std::string timed;
  std::string numbered;
  std::string weighted_tree;
  for (int row = 1; row <= 100; ++row) {
    const std::string edge = fmt::format("{} {}\n", random.below(30U), random.below(30U));
    timed += fmt::format("{} {}", 1'700'000'000 + row, edge);
    numbered += fmt::format("{} {}", row, edge);
    weighted_tree += fmt::format("{} {} {}\n", row, row / 2, row % 10);
  }
  CHECK(contains(refusal_of(timed), "--columns 2,3"));
  CHECK(contains(refusal_of(numbered), "--columns 2,3"));
  CHECK(contains(refusal_of(",u,v\n0,5,6\n1,6,7\n"), "--columns 2,3"));
  CHECK(contains(refusal_of("10.0.0.1 80 10.0.0.2 443\n"), "--columns 1,3"));
  CHECK(read_text(weighted_tree).graph.edges.size() == 100);
  CHECK(read_text(timed, {.columns = {"1", "2"}}).graph.edges.size() == 100);
}

TEST_CASE("counts above a table are held to, and are no edge") {
  CHECK(contains(refusal_of("# Nodes: 3 Edges: 3\n1 2\n2 3\n"), "line 3: ends after 2 of the 3"));
  CHECK(contains(refusal_of("% sym x\n% 3 3 3\n1 2\n2 3\n"), "line 4: ends after 2 of the 3"));
  std::string clique;
  for (const auto [source, target] : complete_graph(6).edges)
    clique += fmt::format("{} {}\n", source, target);
  CHECK(edges_of("6 15\n" + clique) == edges_of(clique));
  CHECK(read_text("6 14\n" + clique).graph.edges.size() == 16);
}

TEST_CASE("labels that look alike stay apart, but not in silence") {
  CHECK(contains(refusal_of("1,2.0\n2,3.0\n3,1.0E+00\n"), "'2.0' and '2' would be two nodes"));
  CHECK(read_text("1 1.0\n2 2.0\n3 3.0\n3 3.7\n").graph.node_count == 7);
  for (const std::string text : {"Paris,x\nparis,x\n", "12 1\n\xef\xbc\x91\xef\xbc\x92 1\n"}) {
    const LoadedGraph loaded = read_text(text);
    CHECK(loaded.graph.node_count == 3);
    CHECK(contains(loaded.notes.at(0), "are two nodes"));
  }
}

TEST_CASE("quoted line ends survive the cut into pieces, and count as lines") {
  Random random(2);
  std::string text = "source,target,note\n";
  for (int row = 0; row < 30'000; ++row) {
    text += fmt::format("{},{},\"{}\"\n", row, row + 1,
                        random.pick(std::array{"1,2\n3,4", "\"\"\n", "\r\n5,6"}));
  }
  run_with_threads(3, [&] {
    CHECK((read_text(text).graph.edges == path_graph(30'001).edges));
    CHECK(contains(refusal_of(text + "x\n"), "line 60002: 'x'"));
  });
}

TEST_CASE("UTF-16 is decoded across reads, and half a character is damage") {
  std::string wide = "\xff\xfe";
  for (int row = 0; row < 5000; ++row) {
    for (const char byte : fmt::format("\n{} ", row)) wide += {byte, '\0'};
    wide += "\x3c\xd8\x0d\xdf";
  }
  const LoadedGraph loaded = read_text(wide);
  CHECK(loaded.graph.node_count == 5001);
  CHECK(loaded.labels[1] == "\xf0\x9f\x8c\x8d");
  CHECK(contains(refusal_of(wide.substr(0, wide.size() - 2)), "the UTF-16 text is cut"));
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
      const LoadedGraph loaded = read_text(text, {.multigraph = true});
      const EdgeList& graph = loaded.graph;
      const Labels& labels = loaded.labels;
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
