// With the degrees fixed, all degree correlations are linear in sums over the links. A swap gives
// each of four nodes one new neighbour, so it changes those sums by terms that take O(1) to find.
// The sum for each degree is held loosely, and the three figures of the whole graph more strictly.

#include "sample/steer/energies/degree_correlations.hpp"

#include "topoforge/metrics.hpp"

namespace topoforge {
namespace {

/// Exact, where unsigned counts would wrap around.
double difference(Count first, Count second) {
  return static_cast<double>(std::int64_t{first} - second);
}

}  // namespace

CorrelationEnergy::CorrelationEnergy(SteeringState& state) : penalties_(state.penalties) {
  const SteeringTuning& tuning = steering_tuning;
  double neighbour_degree = 0;
  double neighbour_degree_variance = 0;
  double knn = 0;
  double knn_variance = 0;
  for (const DegreeClass& own : state.degree_classes) {
    const double mean = state.profile_of(own.degree).neighbour_degree;
    const auto nodes = static_cast<double>(own.nodes);
    const auto ends = static_cast<double>(own.ends());
    const double tolerance = tuning.degree_class_tolerance * mean * std::sqrt(ends);
    classes_.push_back({state.penalties.add(mean * ends, tolerance), 1.0 / own.degree, 1 / ends});
    neighbour_degree += nodes * mean;
    neighbour_degree_variance += nodes * mean * mean / own.degree;
    knn += mean;
    knn_variance += mean * mean / ends;
  }
  neighbour_degree_ = state.penalties.add(
      neighbour_degree, tuning.whole_graph_tolerance * std::sqrt(neighbour_degree_variance));
  knn_ = state.penalties.add(knn, tuning.knn_tolerance * std::sqrt(knn_variance));

  DegreeMoments moments;
  nodes_.reserve(state.degree_class_of.size());
  for (const NodeRun& run : state.runs) {
    const Node node{state.degree_class_of[nodes_.size()], run.degree(), run.two_way + run.outgoing,
                    run.two_way + run.incoming};
    nodes_.insert(nodes_.end(), run.nodes, node);
    moments.add_nodes(run.nodes, node.out, node.in);
  }
  const double target = state.targets.of("assortativity");
  products_ = state.penalties.add(
      moments.products(target),
      tuning.assortativity_tolerance * moments.spread() / std::sqrt(moments.arcs()));
  products_per_miss_ =
      std::max(moments.spread() * std::max(std::abs(target), assortativity_floor), 1.0);
}

void CorrelationEnergy::recount(SteeringState& state) const {
  double neighbour_degree = 0;
  double knn = 0;
  for (std::size_t index = 0; index < classes_.size(); ++index) {
    const auto sum = static_cast<double>(state.degree_classes[index].neighbour_degrees);
    state.penalties.set(classes_[index].sum, sum);
    neighbour_degree += sum * classes_[index].neighbour_degree_weight;
    knn += sum * classes_[index].knn_weight;
  }
  state.penalties.set(neighbour_degree_, neighbour_degree);
  state.penalties.set(knn_, knn);

  const Links& links = state.links;
  DegreeMoments::Wide products = 0;
  for (std::size_t index = 0; index < links.list.edges.size(); ++index) {
    const Node& source = nodes_[links.list.edges[index].source];
    const Node& target = nodes_[links.list.edges[index].target];
    products += DegreeMoments::Wide{source.out} * target.in;
    if (index < links.two_way_count) products += DegreeMoments::Wide{target.out} * source.in;
  }
  state.penalties.set(products_, static_cast<double>(products));
}

double CorrelationEnergy::evaluate(const Swap& swap, Evaluation& evaluation) const {
  const Node& first = nodes_[swap.first];
  const Node& second = nodes_[swap.second];
  const Node& first_partner = nodes_[swap.first_partner];
  const Node& second_partner = nodes_[swap.second_partner];
  double neighbour_degree = 0;
  double knn = 0;
  const auto replace_neighbour = [&](const Node& node, const Node& lost, const Node& won) {
    const Class& own = classes_[node.degree_class];
    const double change = difference(won.degree, lost.degree);
    evaluation.sums.add(own.sum, change);
    neighbour_degree += change * own.neighbour_degree_weight;
    knn += change * own.knn_weight;
  };
  replace_neighbour(first, first_partner, second_partner);
  replace_neighbour(second, second_partner, first_partner);
  replace_neighbour(first_partner, first, second);
  replace_neighbour(second_partner, second, first);
  evaluation.sums.add(neighbour_degree_, neighbour_degree);
  evaluation.sums.add(knn_, knn);

  const double to_partners =
      difference(first.out, second.out) * difference(second_partner.in, first_partner.in);
  const double from_partners =
      difference(first.in, second.in) * difference(second_partner.out, first_partner.out);
  evaluation.sums.add(products_, (swap.role != incoming ? to_partners : 0) +
                                     (swap.role != outgoing ? from_partners : 0));
  return 0;
}

void CorrelationEnergy::report(Misses& misses) const {
  misses.add("assortativity", penalties_.error(products_) / products_per_miss_);
  misses.add("neighbour_degree", penalties_.relative_error(neighbour_degree_));
  misses.add("knn", penalties_.relative_error(knn_));
}

}  // namespace topoforge
