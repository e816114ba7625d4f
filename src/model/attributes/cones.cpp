// Counts customer cones. Each sampled node is a bit, and a provider's set of bits is the union of
// its customers' sets, so one pass over the arcs from the bottom up serves 512 samples at once.

#include "model/attributes/cones.hpp"

#include <bitset>

#include "topoforge/statistics.hpp"

namespace topoforge {

std::vector<double> cone_sizes(NodeId node_count, std::span<const Edge> arcs,
                               std::span<const NodeId> members) {
  constexpr std::size_t lanes = 512;
  const std::size_t samples = std::min(8 * lanes, members.size());
  std::vector<double> sizes(node_count);
  std::vector<std::bitset<lanes>> below;
  for (std::size_t first = 0; first < samples; first += lanes) {
    below.assign(node_count, {});
    for (std::size_t sample = first; sample < std::min(first + lanes, samples); ++sample) {
      below[members[(2 * sample + 1) * members.size() / (2 * samples)]].set(sample - first);
    }
    for (const auto [provider, customer] : arcs) below[provider] |= below[customer];
    for (NodeId node = 0; node < node_count; ++node) {
      if (below[node].any()) sizes[node] += static_cast<double>(below[node].count());
    }
  }
  for (double& size : sizes) size *= ratio(members.size(), samples);
  return sizes;
}

}  // namespace topoforge
