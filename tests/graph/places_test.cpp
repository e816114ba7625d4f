#include "graph/places.hpp"

#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace topoforge::test {
namespace {

LoadedGraph map_of(const std::string& rows) {
  return read_text("source,target,source_lat,source_lon,target_lat,target_lon,latency_ms\n" + rows);
}

}  // namespace

TEST_CASE("a link's latency is its own, or that of the great circle, also across the date line") {
  const LoadedGraph map = map_of("a,b,0,179,0,-179,\nb,c,0,-179,90,5,7\n");
  const auto latencies = link_latencies(map.graph.edges, map.edge_attributes, places_of(map));
  CHECK(latencies[0] == Approx(222.39 / 200).epsilon(1e-4));
  CHECK(latencies[1] == 7);

  const LoadedGraph plane = read_text("from,to,source_x,source_y,target_x,target_y\na,b,0,0,3,4\n");
  CHECK(places_of(plane).value().distance(0, 1) == 5);
  CHECK(std::isnan(link_latencies(plane.graph.edges, {}, places_of(plane))[0]));
  CHECK(!places_of(read_text("a b\n")));
}

TEST_CASE("nodes without a whole place go to the mean of their neighbours") {
  const LoadedGraph map = map_of("a,b,0,177,0,0,\nb,c,0,0,40,,\nc,d,40,,0,-177,\ne,f,,,,,\n");
  const Attributes columns = attributes_of(places_of(map).value());
  const std::array longitudes{177, 179, 179, 177, 180, 180};
  for (NodeId node = 0; node < 6; ++node) {
    CHECK(columns[0].numbers[node] == Approx(0).margin(1e-6));
    CHECK(std::abs(columns[1].numbers[node]) == Approx(longitudes[node]).margin(0.01));
  }
  CHECK(is_somewhere(given_places(map_of("a,b,0,0,1,1,\n").node_attributes).value().of_node[0]));
}

}  // namespace topoforge::test
