// Hands the real graph to a ledger, and the ledger to the code that builds the model.

#include "privacy/private_fit.hpp"

#include "privacy/released_model.hpp"
#include "topoforge/error.hpp"
#include "topoforge/privacy.hpp"

namespace topoforge {

FittedModel fit_with_noise_from(RandomBits bits, const EdgeList& graph, double epsilon,
                                ModelKind kind) {
  if (graph.node_count < 2) throw DataError("a private model needs at least two nodes");
  Noise noise(std::move(bits));

  // A reader numbers nodes as the edges name them, so their order tells of the edges. After a
  // uniform shuffle it tells nothing, and later steps may break ties by it.
  std::vector<NodeId> alias_of = Partition::singletons(graph.node_count).block_of;
  for (NodeId left = graph.node_count; left > 1; --left) {
    std::swap(alias_of[left - 1], alias_of[noise.below(left)]);
  }
  EdgeList shuffled = graph;
  for (Edge& edge : shuffled.edges) edge = {alias_of[edge.source], alias_of[edge.target]};

  // These bits are used for no noise, so it does no harm if the model gives them away.
  const Seed seed = noise.below(std::numeric_limits<Seed>::max());
  Ledger ledger(std::move(shuffled), epsilon, noise);
  FittedModel fitted = model_from_releases(ledger, kind, seed);
  for (NodeId& alias : alias_of) alias = fitted.id_of[alias];
  fitted.id_of = std::move(alias_of);
  return fitted;
}

FittedModel fit_private_model(const EdgeList& graph, double epsilon, ModelKind kind) {
  return fit_with_noise_from(secure_bits(), graph, epsilon, kind);
}

}  // namespace topoforge
