#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace topoforge::test {
namespace {

using Json = nlohmann::json;

Json figures_of(const std::string& graph, const std::string& options) {
  const Shell shell;
  shell.write("graph.csv", graph);
  return Json::parse(shell.output_of("graph-metrics graph.csv " + options))["largest_component"];
}

}  // namespace

TEST_CASE("latency and capacity are of the largest component's links, with gaps filled") {
  const std::string graph =
      "source,target,latency_ms,capacity_mbps\nx,y,99,1\na,b,1,10\nb,a,3,5\nb,c,2,10\na,c,7,100\nc,"
      "d,,\n";
  const Json found = figures_of(graph, "--directed --metrics latency,capacity");
  CHECK(found["links_with_latency"] == 0.75);
  CHECK(found["total_link_latency"] == 12);
  CHECK(found["mean_path_latency"] == Approx((1 + 2 + 3 + 2 + 4 + 5) / 6.0));
  CHECK(found["p95_path_latency"] == 5);
  CHECK(found["beaten_links"] == 0.25);
  CHECK(found["stretch"].is_null());
  CHECK(found["capacity_shares"] == "10:0.6667 100:0.3333");
  CHECK(found["median_max_flow"] == 10);
}

TEST_CASE("stretch sets paths against great circles") {
  const Json found = figures_of(
      "source,target,source_lat,source_lon,target_lat,target_lon\na,b,0,135,90,0\nb,c,90,0,0,-"
      "135\n",
      "--metrics latency");
  CHECK(found["mean_link_latency"] == Approx(10'007.56 / 200));
  CHECK(found["stretch"] == Approx(4.0 / 3));
}

TEST_CASE("policy and traffic are measured from their columns") {
  const Json found = figures_of(
      "source,target,relationship,bytes,packets\na,b,peer,10,1\nb,c,peer,20,1\nd,a,customer,90,2\n",
      "--metrics policy,traffic");
  CHECK(found["top_clique"] == 2);
  CHECK(found["mean_cone"] == 1.25);
  CHECK(found["reach"] == Approx(4.0 / 6));
  CHECK(found["bgp_hops"] == 1.25);
  CHECK(found["hijack_by_transit"].is_null());
  CHECK(found["bytes_per_packet"] == 30);
  CHECK(found["top_arc_share"] == 0.75);
}

TEST_CASE("a lacking attribute is a warning, and a bad one stops only the job that names it") {
  const Shell shell;
  shell.write("bad.csv", "source,target,latency_ms\na,b,1\nb,c,slow\n");
  CHECK(contains(shell.run("graph-metrics --metrics policy bad.csv").err, "has no relationship"));
  const Outcome named = shell.run("graph-metrics --metrics latency bad.csv");
  CHECK(named.status == 1);
  CHECK(contains(named.err, "error: bad.csv: line 3"));
  for (const std::string options : {"--metrics all", "--reference bad.csv"})
    CHECK(contains(shell.output_of("graph-metrics bad.csv 2>&1 " + options), "without latency_ms"));
}

TEST_CASE("a column number serves the files that need it, and bare samples are still compared") {
  const Shell shell;
  shell.write("map.txt", "a b 1\nb c 2\nc d 3\n");
  shell.write("named.csv", "source,target,capacity_mbps,latency_ms\na,b,9,2\nb,c,9,3\nc,d,9,4\n");
  shell.write("bare.txt", "a b\nb c\nc d\n");
  const std::string compare = "graph-metrics --attribute latency_ms=3 --reference map.txt ";
  for (const std::string& command : {compare + "named.csv", "cat named.csv | " + compare,
                                     "graph-convert named.csv --to graphml | " + compare}) {
    const Json found = Json::parse(shell.output_of(command));
    CHECK(found["latency"]["total_link_latency"]["error"] == 0.5);
    CHECK(found["latency"]["link_latency_distance"]["mean"] == Approx(1.0 / 3));
    CHECK(found["latency"]["link_latency_distance"]["outlier"] == false);
    CHECK(!found.contains("capacity"));
    CHECK(found["score"] == 0);
    CHECK(contains(found["verdict"], "total_link_latency (+50%)"));
  }
  const Json bare = Json::parse(shell.output_of(compare + "bare.txt"));
  CHECK(bare["score"] == 0);
  CHECK(contains(bare["verdict"], "every figure. That leaves out latency"));
  CHECK(shell.run("graph-metrics --attribute latency_ms=3 map.txt bare.txt").status == 0);
  CHECK(shell.run("graph-metrics --attribute latency_ms=3 bare.txt").status == 1);

  shell.output_of(compare + "--report page.html named.csv bare.txt");
  const std::string page = shell.read("page.html");
  for (const char* part : {"Least path latency", "<figcaption>original", "<figcaption>bare.txt"})
    CHECK(contains(page, part));
  CHECK(page.find("Maximum flow") == std::string::npos);
  CHECK(page.find("nan") == std::string::npos);
}

}  // namespace topoforge::test
