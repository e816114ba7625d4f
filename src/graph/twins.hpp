#pragma once

// Twins are nodes with the same neighbours, as a hub's leaves are. Exchanging two of them leaves
// the graph as it was, so an algorithm can handle one and count it for all. They are found by
// sorting the nodes by a hash of their neighbours, which brings twins next to each other, and then
// comparing the lists themselves.

#include <algorithm>
#include <vector>

#include "base/groups.hpp"
#include "base/random.hpp"
#include "base/sort.hpp"
#include "topoforge/graph.hpp"

namespace topoforge {

/// The nodes' classes of twins, numbered in the order of their lowest nodes. Two lists are equal if
/// `key_of`, which turns an entry into an integer, gives the same keys in any order. A node stays
/// alone unless `may_pair(node)`. O(n log n + m) if equal lists have one order.
template <class Entry, class KeyOf, class MayPair>
Partition find_twins(const Groups<Entry>& neighbours, const KeyOf& key_of,
                     const MayPair& may_pair) {
  Buffer<std::uint64_t> by_hash(neighbours.size());
  parallel_chunks(by_hash.size(), 1 << 14, [&](std::size_t begin, std::size_t end) {
    for (auto node = static_cast<NodeId>(begin); node < end; ++node) {
      std::uint64_t hash = 0;
      for (const Entry& entry : neighbours[node]) hash += mix_bits(key_of(entry) + golden_gamma);
      by_hash[node] = pack_key(high_half(hash), node);
    }
  });
  sort_keys(by_hash);

  const auto sorted_keys = [&](NodeId node) {
    std::vector<std::uint64_t> keys(neighbours.size_of(node));
    std::ranges::transform(neighbours[node], keys.begin(), key_of);
    std::ranges::sort(keys);
    return keys;
  };
  Partition twins{std::vector<BlockId>(by_hash.size())};
  std::vector<NodeId> with_this_hash;  // The lowest node of each class.
  for (std::size_t place = 0; place < by_hash.size(); ++place) {
    if (place > 0 && high_half(by_hash[place]) != high_half(by_hash[place - 1]))
      with_this_hash.clear();
    const NodeId node = low_half(by_hash[place]);
    twins.block_of[node] = node;
    if (!may_pair(node)) continue;
    const auto twin = std::ranges::find_if(with_this_hash, [&](NodeId other) {
      return std::ranges::equal(neighbours[node], neighbours[other]) ||
             sorted_keys(node) == sorted_keys(other);
    });
    if (twin == with_this_hash.end()) {
      with_this_hash.push_back(node);
    } else {
      twins.block_of[node] = *twin;
    }
  }
  // Each node holds its lowest twin so far, whose class is numbered before its own turn comes.
  for (NodeId node = 0; node < by_hash.size(); ++node) {
    BlockId& own = twins.block_of[node];
    own = own == node ? twins.blocks++ : twins.block_of[own];
  }
  return twins;
}

/// The twins of an undirected graph. Nodes without neighbours have none.
inline Partition find_twins(const Groups<NodeId>& neighbours) {
  return find_twins(
      neighbours, [](NodeId neighbour) { return std::uint64_t{neighbour}; },
      [&](NodeId node) { return neighbours.size_of(node) > 0; });
}

}  // namespace topoforge
