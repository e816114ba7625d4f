#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "base/parallel.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/shell.hpp"

namespace topoforge::test {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

/// ` name=value` for each value of a row, by name, with text in quotes.
std::string values_in(const Attributes& attributes, Count row) {
  std::set<std::string> values;
  for (const Attribute& attribute : attributes) {
    if (!attribute.has_value(row)) continue;
    const std::string_view quote = attribute.type == AttributeType::text ? "'" : "";
    values.insert(attribute.is_understood()
                      ? fmt::format(" {}={}", attribute.name, attribute.numbers[row])
                      : fmt::format(" {0}={1}{2}{1}", attribute.name, quote, attribute.texts[row]));
  }
  return fmt::format("{}", fmt::join(values, ""));
}

/// Each node that has values and each edge, sorted, as `a-b weight=2; b x=1`.
std::string contents_of(const LoadedGraph& loaded) {
  std::multiset<std::string> items;
  for (NodeId node = 0; node < loaded.labels.size(); ++node) {
    const std::string values = values_in(loaded.node_attributes, node);
    if (!values.empty()) items.insert(std::string(loaded.labels[node]) + values);
  }
  for (Count index = 0; index < loaded.graph.edges.size(); ++index) {
    const auto [source, target] = loaded.graph.edges[index];
    items.insert(fmt::format("{}{}{}{}", loaded.labels[source], loaded.graph.directed ? '>' : '-',
                             loaded.labels[target], values_in(loaded.edge_attributes, index)));
  }
  return fmt::format("{}", fmt::join(items, "; "));
}

std::string contents_of(const std::string& text, const ReadOptions& options = {}) {
  return contents_of(read_text(text, options));
}

std::string written(const LoadedGraph& loaded, std::string_view format) {
  const Shell shell;
  Output output(shell.path("graph"));
  write_graph(output, loaded.graph, write_options_for(loaded, format));
  output.commit();
  return shell.read("graph");
}

Attribute random_attribute(const std::string& name, AttributeType type, std::size_t rows,
                           Random& random) {
  constexpr std::array texts{"a b", "7",   "007",        "=1+1",  "\"q\"", "<&>",
                             "nan", "x,y", "\xc3\xbc\\", " pad ", "#",     "-"};
  constexpr std::array reals{"0.5", "-2.25", "1.5e-7", "3"};
  Attribute attribute{.name = name, .type = type};
  for (std::size_t row = 0; row < rows; ++row) {
    const bool is_missing = row > 0 && random.below(4U) == 0;
    if (type == AttributeType::quantity) {
      attribute.numbers.push_back(is_missing ? undefined
                                             : 90 * std::pow(random.below(1000U) / 999.0, 7));
    } else if (is_missing) {
      attribute.texts.add({});
    } else if (type == AttributeType::integer) {
      attribute.texts.add(std::to_string(random() >> 10));
    } else {
      attribute.texts.add(type == AttributeType::text
                              ? texts[row == 0 ? 0 : random.below(texts.size())]
                              : reals[row == 0 ? 0 : random.below(reals.size())]);
    }
  }
  return attribute;
}

}  // namespace

TEST_CASE("attributes are understood by their names and stated units, and others pass through") {
  for (const auto& [text, contents] :
       Cases{{"from,to,Latency (us),Bandwidth [Gbit/s],note\na,b,1500,2.5,\"x, y\"\n",
              "a-b capacity_mbps=2500 latency_ms=1.5 note='x, y'"},
             {"from,to,delay,capacity\na,b,9 ms,10Gbps\nb,c,1s,NA\n",
              "a-b capacity_mbps=10000 latency_ms=9; b-c latency_ms=1000"},
             {"from,to,delay,capacity_MBps\na,b,9,10\n", "a-b capacity_MBps=10 delay=9"},
             {"from;to;weight\na;b;0,5\nb;c;1.234,5\nc;d;1,234,567\n",
              "a-b weight=0.5; b-c weight=1234.5; c-d weight=1234567"},
             {"from,to,zip,up,size\na,b,007,true,NA\nb,c,12,false,3\n",
              "a-b up=true zip='007'; b-c size=3 up=false zip='12'"},
             {"1 2 1700000000\n", "1-2"},
             {"source,target,type,weight\n1,2,Directed\n2,3,Undirected,4\n",
              "1>2; 2>3 weight=4; 3>2 weight=4"},
             {"7 @Austin,+TX + bb (0) -> =a.net! r0\n",
              "7 backbone=true host='a.net' location='Austin,+TX'"},
             {"from,to,relationship\na,b,friend\n", "a-b relationship='friend'"},
             {"source,target,source_lat,target_lat,source_port,target_port\na,b,1,2,80,1\na,c,1,3,"
              "81,1\n",
              "a latitude=1; a-b source_port=80 target_port=1; a-c source_port=81 target_port=1; b "
              "latitude=2; c latitude=3"},
             {"graph [ node [ id 1 label \"x\" Latitude 50.5 graphics [ x 1 ] ] node [ id 2 label "
              "\"x\" LON -3 ]"
              " edge [ source 1 target 2 LinkSpeedRaw 1.0E9 LinkSpeed \"1\" ] ]",
              "1 label='x' latitude=50.5; 1-2 LinkSpeed='1' capacity_mbps=1000; 2 label='x' "
              "longitude=-3"},
             {"<graphml><key id='w' for='edge' attr.name='weight' "
              "attr.type='double'><default>2</default></key>"
              "<key id='u' attr.name='up' attr.type='boolean'/><graph><node id='a'><data "
              "key='u'>1</data></node>"
              "<node id='b'/><edge source='a' target='b'/><edge source='b' target='a'><data "
              "key='w'>\n 5 </data></edge></graph></graphml>",
              "a up=true; a-b weight=7"},
             {R"({"nodes": [{"id": 0, "pos": [6.04, 50.76]}, {"id": 1, "pos": [7, 51]}],
                "edges": [{"source": 0, "target": 1, "load": {"up": 1}, "none": null}]})",
              "0 latitude=50.76 longitude=6.04; 0-1 load='{\"up\":1}'; 1 latitude=51 longitude=7"},
             {R"({"nodes": [{"id": 0, "pos": [0.1, 0.9]}], "links": []})", "0 pos='[0.1,0.9]'"},
             {"2 1\n0 5 5\n1 6 5.5\n1 0 3\n", "0 x=5 y=5; 0-1 weight=3; 1 x=6 y=5.5"},
             {"2 1\n0 0 0\n1 0 0\n1 0 1\n", "0-1"},
             {"%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 -1.5\n",
              "1-2 weight=-1.5"},
             {"*Vertices 3\n*Edges\n1 2 0.5 c Red\n2 3 c Red\n", "1-2 weight=0.5; 2-3"},
             {"3 2 1\n2 4 3 7\n1 4\n1 7\n", "1-2 weight=4; 1-3 weight=7"},
             {"Topology: ( 2 Nodes, 1 Edges )\nNodes: ( 2 )\n0 1 2 1 1 -1 RT_NODE\n1 3 4 1 1 -1 "
              "RT_NODE\n"
              "Edges: ( 1 )\n0 0 1 2.8 0.01 10.0 -1 -1 E_RT U\n",
              "0 type='RT_NODE' x=1 y=2; 0-1 bandwidth=10.0 latency_ms=0.01 length=2.8 "
              "type='E_RT'; 1 type='RT_NODE' x=3 y=4"}}) {
    CHECK(contents_of(text) == contents);
  }
}

TEST_CASE("an attribute whose values go with the loops is dropped") {
  CHECK(read_text("from,to,weight\na,a,1\na,b,\n").edge_attributes.empty());
}

TEST_CASE("a name that GML cannot spell does not turn into one that is understood") {
  CHECK(contents_of(written(read_text("from,to,delay (%s)\na,b,1\n"), "gml")) ==
        "a-b adelay___s_=1");
}

TEST_CASE("the user may take an attribute from any column, or drop them all") {
  const std::string table = "from,to,rtt,km\na,b,4,400\n";
  CHECK(contents_of("a b 4\n", {.attributes = {{"latency_ms", "3"}}}) == "a-b latency_ms=4");
  CHECK(contents_of(table, {.attributes = {{"latency_ms", "RTT"}}}) == "a-b km=400 latency_ms=4");
  CHECK(contents_of(table, {.all_attributes = false, .attributes = {{"length", "4"}}}) ==
        "a-b length=400");
  CHECK(contents_of(table, {.all_attributes = false}) == "a-b");
  CHECK(contents_of(
            "graph [ node [ id 1 north 5 ] node [ id 2 ] edge [ source 1 target 2 north 1 ] ]",
            {.attributes = {{"latitude", "north"}}}) == "1 latitude=5; 1-2 north=1");
  CHECK(contains(refusal_of(table, {.attributes = {{"weight", "cost"}}}),
                 "no values in a column or key 'cost'"));
}

TEST_CASE("flows add up to the bytes and packets of their pair of hosts") {
  for (const std::string log :
       {"#fields\tts\tid.orig_h\tid.resp_h\torig_bytes\torig_pkts\torig_ip_bytes\tresp_pkts\tresp_"
        "ip_bytes\n"
        "1\t::1\t::2\t5\t2\t100\t1\t40\n2\t::1\t::2\t-\t1\t60\t-\t-\n",
        "{\"id.orig_h\":\"::1\",\"id.resp_h\":\"::2\",\"ts\":1,\"orig_pkts\":4,\"orig_ip_bytes\":"
        "150,\"resp_ip_bytes\":50}\n",
        "ts,sa,da,sp,ipkt,ibyt,opkt,obyt\n1,::1,::2,80,3,150,0,0\n2,::1,::2,81,1,50,0,0\n",
        "Proto,SrcAddr,DstAddr,TotPkts,TotBytes,SrcBytes\ntcp,::1,::2,4,200,120\n"}) {
    CHECK(contents_of(log) == "::1>::2 bytes=200 packets=4");
  }
}

TEST_CASE("a relationship keeps its direction in an undirected graph") {
  const std::string caida = "1|2|-1\n3|2|-1\n3|1|0\n4|1|2\n";
  const std::string snap =
      "# FromNodeId\tToNodeId\tRelationship\n1\t2\t1\n2\t1\t-1\n2\t3\t-1\n3\t1\t0\n4\t1\t2\n";
  const std::string expected =
      "source,target,relationship\n1,2,provider\n1,3,peer\n1,4,sibling\n3,2,provider\n";
  for (const std::string& text : {caida, snap, expected})
    CHECK(written(read_text(text), "csv") == expected);
  CHECK(contains(error_of([&] { written(read_text(caida + "2|1|-1\n"), "gml"); }),
                 "text: the edge between '1' and '2' is repeated with another relationship"));
}

TEST_CASE("a bad value stops only the work that uses it, with its file and line") {
  for (const auto& [text, cause] : Cases{
           {"from,to,latency_ms\na,b,1\nb,c,fast\n",
            "text: line 3: the latency_ms 'fast' is no number"},
           {"from,to,capacity_mbps\n1,2,-5\n", "text: line 2: the capacity_mbps '-5' is below 0"},
           {"from,to,delay\na,b,1 ms\nb,c,2\n", "text: line 3: the latency_ms '2' states no unit"},
           {"from;to;weight\na;b;1,500\n", "text: line 2: the weight '1,500' has a comma"},
           {"from,to,bytes\na,b,inf\n", "text: line 2: the bytes 'inf' is no number"},
           {"graph [\nnode [ id 1\nLatitude 200 ] node [ id 2 ] edge [ source 1 target 2 ] ]",
            "text: line 3: the latitude '200' is above 90"}}) {
    const LoadedGraph loaded = read_text(text);
    CHECK(contains(error_of([&] { written(loaded, "graphml"); }), cause));
    CHECK(!written(loaded, "orbis").empty());
    const Shell shell;
    shell.write("graph", text);
    CHECK(shell.run("graph-metrics graph && graph-convert --no-attributes graph").status == 0);
    CHECK(
        contains(shell.run("graph-convert --to orbis graph").err, "no place for the attribute '"));
  }
}

TEST_CASE("attributes follow their edges through simplifying and cutting, as in a plain map") {
  Random random(5);
  for (int round = 0; round < 40; ++round) {
    const bool directed = round % 2 == 0;
    const NodeId nodes = round == 0 ? 3000 : 2 + random.below(40U);
    const EdgeList list =
        random_multigraph(nodes, round == 0 ? 150'000 : 1 + random.below(60U), directed, random, 2);
    struct Values {
      double least = undefined;
      double sum = 0;
      std::string first;
    };
    std::map<Edge, Values> expected;
    std::string text = "source,target,latency_ms,bytes,note\n";
    for (const Edge edge : list.edges) {
      const double latency = random.below(3U) == 0 ? undefined : random.below(100U) / 4.0;
      const unsigned bytes = random.below(1000U);
      const std::string note = random.pick(std::array{"", "a", "b c"});
      text += fmt::format("{},{},{},{},{}\n", edge.source, edge.target, latency, bytes, note);
      if (edge.source == edge.target) continue;
      Values& values = expected[canonical(edge, directed)];
      values = {std::fmin(values.least, latency), values.sum + bytes,
                values.first.empty() ? note : values.first};
    }
    LoadedGraph loaded;
    run_with_threads(3, [&] {
      loaded = read_text(text, {.directed = directed, .largest_component = round % 3 == 1});
    });
    if (round % 3 == 0) CHECK(loaded.graph.edges.size() == expected.size());
    if (round % 3 == 2) keep_min_degree(loaded, 2);
    std::size_t wrong = 0;
    for (Count index = 0; index < loaded.graph.edges.size(); ++index) {
      const auto id_of = [&](NodeId node) {
        return static_cast<NodeId>(std::stoul(std::string(loaded.labels[node])));
      };
      const auto [source, target] = loaded.graph.edges[index];
      const Values& values = expected.at(canonical({id_of(source), id_of(target)}, directed));
      wrong +=
          values_in(loaded.edge_attributes, index) !=
          fmt::format(" bytes={}{}{}", values.sum,
                      std::isnan(values.least) ? "" : fmt::format(" latency_ms={}", values.least),
                      values.first.empty() ? "" : " note='" + values.first + "'");
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("values follow edges whose ends leave no room for a place in the sort key") {
  Random random(7);
  LoadedGraph loaded{.graph = {.node_count = max_nodes, .directed = true}};
  loaded.edge_attributes.push_back(
      {.name = "weight", .type = AttributeType::quantity, .merge = MergeRule::sum});
  std::map<Edge, double> expected;
  for (int row = 0; row < 500; ++row) {
    const Edge edge{random.below(10U) * 100'000'000, 1 + random.below(10U) * 100'000'000};
    loaded.graph.edges.push_back(edge);
    loaded.edge_attributes[0].numbers.push_back(row);
    expected[edge] += row;
  }
  simplify(loaded);
  std::map<Edge, double> found;
  for (std::size_t index = 0; index < loaded.graph.edges.size(); ++index) {
    found[loaded.graph.edges[index]] = loaded.edge_attributes[0].numbers[index];
  }
  CHECK((found == expected));
}

TEST_CASE("numbers in a table are read as strtod reads them, whatever their length") {
  Random random(8);
  std::string text = "source,target,weight,other\n";
  std::vector<std::string> numbers;
  for (int row = 0; row < 20'000; ++row) {
    const auto digits = [&] { return std::to_string(random() >> (33 + random.below(31))); };
    numbers.push_back(digits() +
                      (row % 3 == 0 ? "" : random.pick(std::array{".", ".0", ".00"}) + digits()));
    text += fmt::format("{},{},{},{}{}", row, row + 1, numbers.back(), numbers.back(),
                        row % 7 == 0 ? "\r\n" : "\n");
  }
  const Attributes attributes = read_text(text).edge_attributes;
  std::size_t wrong = 0;
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    wrong += attributes[0].numbers[row] != std::stod(numbers[row]) ||
             attributes[1].texts[row] != numbers[row];
  }
  CHECK(wrong == 0);
  CHECK(attributes[1].type == AttributeType::real);
}

TEST_CASE("random attributes come back from every format that is also read") {
  using enum AttributeType;
  Random random(6);
  for (int round = 0; round < 30; ++round) {
    const NodeId nodes = round == 0 ? 9000 : 3 + random.below(20U);
    LoadedGraph original{.graph =
                             random_graph(nodes, std::size_t{2} * nodes, round % 2 == 0, random)};
    for (NodeId node = 0; node < nodes; ++node) original.labels.add(fmt::format("n {}", node));
    keep_min_degree(original, 1);
    for (const auto& [name, type] : Names<AttributeType, 6>{{{"latitude", quantity},
                                                             {"label", text},
                                                             {"name", integer},
                                                             {"id", integer},
                                                             {"block", text},
                                                             {"id_", real}}}) {
      original.node_attributes.push_back(
          random_attribute(std::string(name), type, original.labels.size(), random));
    }
    for (const auto& [name, type] : Names<AttributeType, 5>{{{"latency_ms", quantity},
                                                             {"source", text},
                                                             {"type", text},
                                                             {"id", integer},
                                                             {"cost", real}}}) {
      original.edge_attributes.push_back(
          random_attribute(std::string(name), type, original.graph.edges.size(), random));
    }
    for (const char* format : {"edgelist", "csv", "graphml", "gml", "json"}) {
      const std::string file = written(original, format);
      INFO(file.substr(0, 1500));
      run_with_threads(
          3, [&] { CHECK((contents_of(file, {.multigraph = true}) == contents_of(original))); });
    }
  }
}

TEST_CASE("attributes are spelt as each format's readers expect") {
  const LoadedGraph loaded = read_text(
      R"({"nodes": [{"id": "a", "lat": 1e-7, "URL": "=x\""}, {"id": "b"}],
          "links": [{"source": "a", "target": "b", "weight": -2, "is up": true}]})");
  CHECK(written(loaded, "edgelist") ==
        "# topoforge: undirected nodes=2 edges=1\n"
        "# topoforge columns: source target weight \"is up\"\n"
        "# topoforge node columns: node latitude URL:text\n"
        "# topoforge node: a 1e-07 \"=x\"\"\"\n# topoforge node: b nan \"\"\na b -2 true\n");
  CHECK(written(loaded, "csv") ==
        "source,target,weight,is up,source_latitude,target_latitude,source_URL,target_URL\n"
        "a,b,-2,true,1e-07,,\"'=x\"\"\",\n");
  CHECK(contains(written(loaded, "gml"), "    latitude 1.0e-07\n    URL \"=x&quot;\"\n"));
  CHECK(contains(written(loaded, "gml"), "    is_up 1\n"));
  CHECK(contains(written(loaded, "dot"), R"(0 [label="a"] ["latitude"="1e-07"] ["URL_"="=x\""];)"));
  CHECK(contains(written(loaded, "json"),
                 "[\n{\"source\": \"a\", \"target\": \"b\", \"weight\": -2, \"is up\": true}\n]}"));
  CHECK(written(loaded, "inet") == "2 1\n0 0 0\n1 0 0\n0 1 -2\n");
}

}  // namespace topoforge::test
