// The onion decomposition peels a graph in rounds, each of which removes all nodes that have at
// most k neighbours left. A node's layer is its round, and its coreness is the k of that round.
// Both depend on the whole graph, yet a graph has given layers exactly if every node meets two
// local bounds (Allard and Hébert-Dufresne, Phys. Rev. X 9, 011023). A node of coreness k has at
// most k neighbours in its own layer or later ones. It also had more than k a layer earlier, or
// exactly k now if its layer is the first of its core. So a swap is judged in O(1).
//
// A core stands only if all of its nodes meet their bounds. Nodes that keep missing them therefore
// gain weight until they outweigh whatever holds them (Morris's breakout method, AAAI 1993).

#include "sample/steer/energies/onion_layers.hpp"

#include <map>
#include <numeric>

#include "measure/local/cores.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

double total_of(std::span<const Count> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

}  // namespace

OnionEnergy::OnionEnergy(SteeringState& state) {
  std::map<Count, Count> first_layer_of_core;
  for (const NodeRun& run : state.runs) {
    Count& first = first_layer_of_core.try_emplace(run.coreness, run.layer).first->second;
    first = std::min(first, run.layer);
  }
  nodes_.reserve(state.links.list.node_count);
  coreness_.reserve(state.links.list.node_count);
  // In a model without layers all nodes are in layer 0, and no swap changes their counts.
  for (const NodeRun& run : state.runs) {
    const bool is_first = run.layer == first_layer_of_core[run.coreness];
    nodes_.insert(nodes_.end(), run.nodes,
                  {.layer = run.layer,
                   .supporting_layer = is_first ? run.layer : run.layer - 1,
                   .weight = 1,
                   .is_in_hanging_tree = run.coreness == 1 && first_layer_of_core.size() > 1});
    coreness_.insert(coreness_.end(), run.nodes, run.coreness);
  }
}

void OnionEnergy::recount(SteeringState& state) {
  for (NodeId id = 0; id < nodes_.size(); ++id) {
    Node& node = nodes_[id];
    node.excess = -static_cast<int>(coreness_[id]);
    node.lack = static_cast<int>(coreness_[id] + node.layer - node.supporting_layer);
  }
  for (const auto [source, target] : state.links.list.edges) {
    nodes_[source].count(nodes_[target], 1);
    nodes_[target].count(nodes_[source], 1);
  }
}

void OnionEnergy::apply(const Swap& swap) {
  const auto [first, second, first_partner, second_partner, role] = swap;
  nodes_[first] = after(first, first_partner, second_partner);
  nodes_[second] = after(second, second_partner, first_partner);
  nodes_[first_partner] = after(first_partner, first, second);
  nodes_[second_partner] = after(second_partner, second, first);
}

void OnionEnergy::measure(const Snapshot& now, Seed /*seed*/, Misses& misses) const {
  const double wanted = total_of(coreness_);
  if (wanted == 0) return;
  const Onion onion = peel_onion(now.undirected());
  misses.add("coreness", total_of(onion.coreness) / wanted - 1);
}

void OnionEnergy::adapt(Feedback& feedback) {
  const SteeringTuning& tuning = steering_tuning;
  const float greatest = tuning.usual_greatest_weight +
                         tuning.shared_extra_weight / static_cast<float>(1 + violating_nodes_);
  violating_nodes_ = 0;
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    if (nodes_[node].layer == 0 || nodes_[node].violations() == 0) continue;
    nodes_[node].weight = std::min(nodes_[node].weight + tuning.weight_step, greatest);
    feedback.mix.focus.push_back(node);
    ++violating_nodes_;
  }
}

}  // namespace topoforge
