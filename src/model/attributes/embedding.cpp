// Pivot MDS (Brandes and Pich, Graph Drawing 2006). Classical scaling would need the distances of
// all pairs. This takes those to a few pivots, each as far as can be from the earlier ones, and
// projects the nodes on the three main axes of that table.

#include <Eigen/Eigenvalues>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

#include "graph/components.hpp"
#include "model/attributes/geography.hpp"

namespace topoforge {
namespace {

using WeightedGraph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, double>;

WeightedGraph weighted_graph(NodeId node_count, std::span<const Edge> links,
                             std::span<const double> lengths) {
  std::vector<std::pair<NodeId, NodeId>> arcs;
  std::vector<double> weights;
  for (std::size_t link = 0; link < links.size(); ++link) {
    arcs.insert(arcs.end(), {{links[link].source, links[link].target},
                             {links[link].target, links[link].source}});
    weights.insert(weights.end(), 2, lengths[link]);
  }
  return {boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), weights.begin(),
          node_count};
}

}  // namespace

Places embed(NodeId node_count, std::span<const Edge> links, std::span<const double> lengths) {
  const Eigen::Index pivots = std::clamp<Eigen::Index>(1'000'000 / node_count, 8, 32);
  const WeightedGraph graph = weighted_graph(node_count, links, lengths);
  Eigen::MatrixXd table(node_count, pivots);
  Eigen::ArrayXd nearest = Eigen::ArrayXd::Constant(node_count, std::numeric_limits<double>::max());
  Eigen::Index pivot = find_components(node_count, links).nodes_of_largest().front();
  for (auto column : table.colwise()) {
    boost::dijkstra_shortest_paths_no_color_map(
        graph, pivot,
        boost::weight_map(get(boost::edge_bundle, graph))
            .distance_map(
                boost::make_iterator_property_map(column.data(), get(boost::vertex_index, graph))));
    // Other components gather in one place.
    column = (column.array() < std::numeric_limits<double>::max()).select(column, 0);
    nearest = nearest.min(column.array());
    nearest.maxCoeff(&pivot);
  }
  table = (table / std::max(table.maxCoeff(), std::numeric_limits<double>::min())).cwiseAbs2();
  table.rowwise() -= table.colwise().mean().eval();
  table.colwise() -= table.rowwise().mean().eval();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> axes(table.transpose() * table);

  Places places{Surface::plane, std::vector<Place>(node_count)};
  for (std::size_t axis = 0; axis < Place().size(); ++axis) {
    const Eigen::Index rank = pivots - 1 - static_cast<Eigen::Index>(axis);
    const double scale = std::pow(std::max(axes.eigenvalues()[rank], 1e-12), -0.25);
    const Eigen::VectorXd along = scale * table * axes.eigenvectors().col(rank);
    for (NodeId node = 0; node < node_count; ++node) places.of_node[node][axis] = along[node];
  }
  return places;
}

}  // namespace topoforge
