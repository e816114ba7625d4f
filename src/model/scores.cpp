#include "model/scores.hpp"

#include <map>

#include "model/objective.hpp"

namespace topoforge {
namespace {

double score_of(const Model& model, const Objective& objective) {
  double score = objective.prior(model.blocks());
  for (const auto [source, target, count] : model.block_edges) {
    score += source != target ? objective.between(count)
                              : objective.within(model.directed ? count : 2 * count);
  }
  for (const Totals& totals : model.block_totals()) {
    score += objective.block(totals);
    if (!objective.has_degree_classes()) score += objective.degree_class(totals.nodes);
  }
  if (!objective.has_degree_classes()) return score;
  for (const auto runs : model.runs_by_block()) {
    std::map<std::pair<int, Count>, Count> nodes_by_degree;
    for (const auto [nodes, out, in] : runs) {
      nodes_by_degree[{0, out}] += nodes;
      if (model.directed) nodes_by_degree[{1, in}] += nodes;
    }
    for (const auto& [degree, nodes] : nodes_by_degree) score += objective.degree_class(nodes);
  }
  return score;
}

}  // namespace

double log_likelihood(const Model& model) {
  const Objective objective(Criterion::likelihood, model.kind, model.directed, model.nodes,
                            model.edges);
  // The paper counts an undirected edge once from each end.
  return score_of(model, objective) * (model.directed ? 1 : 2);
}

double description_length_if_simple(const Model& model) {
  const Objective objective(Criterion::description_length, model.kind, model.directed, model.nodes,
                            model.edges);
  double length = -score_of(model, objective);
  if (model.kind == ModelKind::sbm) return length;

  // The objective leaves out the constant of the degrees, and only approximates their prior.
  for (const auto [nodes, out, in] : model.degrees) {
    length -= nodes * (log_factorial(out) + (model.directed ? log_factorial(in) : 0));
  }
  std::vector<PartitionQuery> queries;
  for (const Totals& totals : model.block_totals()) {
    length += objective.degree_prior(totals);
    queries.push_back({totals.out, totals.nodes});
    queries.push_back({totals.in, totals.nodes});
  }
  for (const double log_ways : exact_log_partitions(queries)) length += log_ways;
  return length;
}

double description_length_of_repeats(const EdgeList& graph) {
  const std::vector<Count> own = Partition::singletons(graph.node_count).block_of;
  double length = 0;
  for (const auto [source, target, count] : count_edges_between(graph, own, own)) {
    if (count > 1) length += log_factorial(count);
    if (source == target && !graph.directed) length += count * std::numbers::ln2;
  }
  return length;
}

Model as_one_block(Model model) {
  model.block_sizes = {model.nodes};
  model.block_edges = {{0, 0, model.edges}};
  return model;
}

}  // namespace topoforge
