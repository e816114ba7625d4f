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

/// The run from which each node takes its coreness and layer. Among nodes that differ in nothing
/// else that is drawn anew, or a sample's numbering would tell the layers.
std::vector<Count> draw_layers(std::span<const NodeRun> runs, Random& random) {
  const auto kind_of = [](const NodeRun& run) {
    return std::array{run.group, run.two_way, run.outgoing, run.incoming, run.level};
  };
  std::vector<Count> run_of;
  std::size_t first_of_kind = 0;
  for (Count run = 0; run < runs.size(); ++run) {
    run_of.insert(run_of.end(), runs[run].nodes, run);
    if (run + 1 < runs.size() && kind_of(runs[run + 1]) == kind_of(runs[run])) continue;
    random.shuffle(std::span(run_of).subspan(first_of_kind));
    first_of_kind = run_of.size();
  }
  return run_of;
}

double total_of(std::span<const Count> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

}  // namespace

OnionEnergy::OnionEnergy(SteeringState& state) : neighbourhoods_(state.neighbourhoods) {
  std::map<Count, Count> first_layer_of_core;
  for (const NodeRun& run : state.runs) {
    Count& first = first_layer_of_core.try_emplace(run.coreness, run.layer).first->second;
    first = std::min(first, run.layer);
  }
  nodes_.reserve(state.links.list.node_count);
  coreness_.reserve(state.links.list.node_count);
  // In a model without layers all nodes are in layer 0, and no swap changes their counts.
  for (const Count index : draw_layers(state.runs, state.random)) {
    const NodeRun& run = state.runs[index];
    const bool is_first = run.layer == first_layer_of_core[run.coreness];
    nodes_.push_back({.layer = run.layer,
                      .supporting_layer = is_first ? run.layer : run.layer - 1,
                      .weight = 1,
                      .is_in_hanging_tree = run.coreness == 1 && first_layer_of_core.size() > 1});
    coreness_.push_back(run.coreness);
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
  const Onion onion =
      now.graph.directed() ? peel_onion(neighbourhoods_.graph()) : peel_onion(now.graph);
  misses.add("coreness", total_of(onion.coreness) / wanted - 1);
}

void OnionEnergy::adapt(const Misses& /*misses*/, ProposalMix& mix) {
  const SteeringTuning& tuning = steering_tuning;
  const float greatest = tuning.usual_greatest_weight +
                         tuning.shared_extra_weight / static_cast<float>(1 + violating_nodes_);
  violating_nodes_ = 0;
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    if (nodes_[node].layer == 0 || nodes_[node].violations() == 0) continue;
    nodes_[node].weight = std::min(nodes_[node].weight + tuning.weight_step, greatest);
    mix.focus.push_back(node);
    ++violating_nodes_;
  }
}

}  // namespace topoforge
