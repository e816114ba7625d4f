#include "sample/steer/onion_rules.hpp"

#include <map>

namespace topoforge {

OnionRules::OnionRules(const Links& links) : nodes_(links.list.node_count, Node{}) {
  recount(links);
}

void OnionRules::recount(const Links& links) {
  std::map<Count, Count> first_layer_of_core;
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    Count& first = first_layer_of_core.try_emplace(links.coreness[node], no_node).first->second;
    first = std::min(first, links.layer[node]);
  }
  // A node with k neighbours left goes when the k-core is peeled. So one in its core's first layer
  // has exactly k, and any other had more than k a layer earlier. Without layers, all swaps leave
  // these counts as they are.
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    const Count layer = links.layer[node];
    const auto core = static_cast<int>(links.coreness[node]);
    const Count later = layer == first_layer_of_core[links.coreness[node]] ? 0 : 1;
    nodes_[node] = {layer,
                    layer - later,
                    -core,
                    core + static_cast<int>(later),
                    std::max(nodes_[node].weight, 1.0F),
                    core == 1 && first_layer_of_core.size() > 1};
  }
  for (const auto [source, target] : links.list.edges) {
    nodes_[source].count(nodes_[target], 1);
    nodes_[target].count(nodes_[source], 1);
  }
}

std::vector<NodeId> OnionRules::raise_weights(float step, float most) {
  std::vector<NodeId> missing;
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    if (nodes_[node].layer == 0 || nodes_[node].misses() == 0) continue;
    nodes_[node].weight = std::min(nodes_[node].weight + step, most);
    missing.push_back(node);
  }
  return missing;
}

void OnionRules::make(const Swap& swap) {
  const auto [first, second, first_partner, second_partner, role] = swap;
  nodes_[first] = after(first, first_partner, second_partner);
  nodes_[second] = after(second, second_partner, first_partner);
  nodes_[first_partner] = after(first_partner, first, second);
  nodes_[second_partner] = after(second_partner, second, first);
}

}  // namespace topoforge
