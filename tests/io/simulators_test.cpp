#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace topoforge::test {
namespace {

/// A degree of the equator is 111.195 km, or 0.556 ms. The link from a to c crosses the date line,
/// with b half way. The link from c to d has its own values.
constexpr const char* map = R"({"nodes": [{"id": "a", "lat": 0, "lon": 179}, {"id": "b"},
    {"id": "c", "lat": 0, "lon": -179}, {"id": "d\"\\", "lat": 0, "lon": -179}],
  "links": [{"source": "a", "target": "b"}, {"source": "b", "target": "c"},
    {"source": "c", "target": "d\"\\", "latency_ms": 0, "capacity_mbps": 2500.5}]})";

Outcome converted(const std::string& text, const std::string& options) {
  const Shell shell;
  shell.write("g", text);
  return shell.run("graph-convert g " + options);
}

}  // namespace

TEST_CASE("Shadow gets whole, positive latencies and a loop on each node") {
  const Outcome shadow = converted(map, "--to shadow --capacity 10");
  CHECK(
      shadow.out.starts_with("graph [\n  directed 0\n  node [\n    id 0\n    label \"a\"\n"
                             "    host_bandwidth_up \"10 Mbit\"\n"));
  CHECK(contains(shadow.out, "\"d&quot;&#92;\"\n    host_bandwidth_up \"2500500 Kbit\""));
  CHECK(
      contains(shadow.out, "source 0\n    target 1\n    latency \"556 us\"\n    packet_loss 0.0"));
  CHECK(contains(shadow.out, "source 2\n    target 3\n    latency \"1 us\""));
  CHECK(contains(shadow.out, "source 3\n    target 3\n    latency \"1 us\""));
  CHECK(contains(shadow.err, "put 1 node without a place"));

  const Outcome bare = converted("a b\n", "--to shadow");
  CHECK((bare.status == 2 && bare.out.empty() && contains(bare.err, "--latency MS")));
  const Outcome apart = converted("a b\nc d\n", "--to shadow --latency 1");
  CHECK((apart.status == 1 && contains(apart.err, "--largest-component")));
}

TEST_CASE("SimGrid gets one link and one route for a pair, and is told what was assumed") {
  const Outcome simgrid =
      converted("source,target,latency_ms,capacity_mbps\na,b,3,10\nb,a,2,10\nb,<,,\n",
                "--directed --to simgrid");
  CHECK(contains(simgrid.out, R"(
<link id="link0" bandwidth="10Mbps" latency="2ms" sharing_policy="SPLITDUPLEX"/>
<link id="link1" bandwidth="10Mbps" sharing_policy="SPLITDUPLEX"/>
<route src="a" dst="b"><link_ctn id="link0" direction="UP"/></route>
<route src="b" dst="&lt;"><link_ctn id="link1" direction="UP"/></route>
</zone>)"));
  for (const char* told :
       {"3 arcs became 2 links", "no latency for 1 of 2", "10 Mbit/s is assumed"})
    CHECK(contains(simgrid.err, told));
}

TEST_CASE("Mininet gets switches from 1, and labels as strings") {
  const Outcome mininet = converted(map, "--to mininet");
  CHECK(contains(mininet.out, R"(    "d\"\\",)"));
  CHECK(contains(mininet.out, "(2, 3, 0.556, None),\n    (3, 4, 0, 2500.5),\n]"));
  CHECK(contains(mininet.err, "no limit above 1000 Mbit/s, as on 1 link"));
}

TEST_CASE("Inet holds longitude, latitude and latency") {
  CHECK(converted(map, "--to inet").out ==
        "4 3\n0 179 0\n1 180 0\n2 -179 0\n3 -179 0\n0 1 0.556\n1 2 0.556\n2 3 0\n");
}

TEST_CASE("a default is only for the links that have no value, in any format") {
  CHECK(converted(map, "--latency 7 --capacity 5")
            .out.ends_with("a b 0.556 5\nb c 0.556 5\nc \"d\"\"\\\" 0 2500.5\n"));
  const std::string island = R"({"nodes": [{"id": "a", "lat": 1, "lon": 1}, {"id": "b"},
    {"id": "c"}], "links": [{"source": "b", "target": "c"}]})";
  CHECK(converted(island, "--latency 7").out.ends_with("\nb c 7\n"));
}

TEST_CASE("an ensemble for a simulator has its suffix, and warns once") {
  const Shell shell;
  for (const auto& [format, suffix] :
       {std::pair{"shadow", "gml"}, {"simgrid", "xml"}, {"mininet", "py"}}) {
    CHECK(shell.output_of(fmt::format("graph-classic grid --side 3 -n 9 --out-dir d --latency 1 "
                                      "--to {} 2>&1 | grep -c capacity; "
                                      "ls d | tail -1",
                                      format)) == fmt::format("1\nsample-000008.{}\n", suffix));
  }
}

TEST_CASE("AS relationships are written back with their numbers and clique") {
  const std::string file =
      "# input clique: 174 3356\n"
      "3356|174|0|bgp,mlp\n3356|65001|-1|bgp\n174|7|-1|bgp\n7|8|2|mlp\n";
  const Shell shell;
  shell.write("g", file);
  CHECK(shell.output_of(R"(graph-convert g -o x.as-rel2.txt.bz2; bzcat x.as-rel2.txt.bz2 |
    sed 's/^174|3356/3356|174/' | sort | cmp - <(sort g); echo same)") == "same\n");
  CHECK(contains(converted(file, "--to as-rel").out, "\n174|7|-1\n"));
  CHECK(
      contains(converted("1|2|-1\n2|3|-1\n3|1|-1\n", "--to as-rel").err, "3 ASes lie on provider"));
  CHECK(converted("0|5|-1\n", "--to as-rel").out == "# input clique: 1\n1|2|-1\n");
  CHECK(converted("1 2\n", "--to as-rel").status == 1);
}

TEST_CASE("a sample's ASes get public numbers") {
  CHECK(converted("# topoforge: undirected nodes=64496 edges=3 numbered\n"
                  "# topoforge columns: source target relationship\n"
                  "0 23454 provider\n23454 23455 provider\n64493 64494 customer\n",
                  "--to as-rel2")
            .out.ends_with("\n1|23455|-1|bgp\n23455|23457|-1|bgp\n131072|64495|-1|bgp\n"));
}

}  // namespace topoforge::test
