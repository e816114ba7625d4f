#include "sample/attributes/rescaling.hpp"

#include <algorithm>

#include "model/attributes/hierarchy.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {

void carry_attributes(const Model& original, std::span<const BlockId> former_blocks,
                      Model& scaled) {
  std::vector<BlockId> new_block(original.blocks(), no_node);
  for (BlockId block = 0; block < former_blocks.size(); ++block)
    new_block[former_blocks[block]] = block;
  scaled.link_values = original.link_values;
  for (LinkValues& learned : scaled.link_values) {
    for (TierCount& row : learned.tiers) {
      row.source = new_block[row.source];
      row.target = new_block[row.target];
    }
    std::erase_if(learned.tiers,
                  [](const TierCount& row) { return std::max(row.source, row.target) == no_node; });
  }
  if (original.hierarchy && scaled.hierarchy) {
    const double share = ratio(original.hierarchy->unknown_links, peer_links(original.structure));
    scaled.hierarchy->unknown_links =
        share > 0 ? static_cast<Count>(share * static_cast<double>(peer_links(scaled.structure)))
                  : 0;
  }
}

}  // namespace topoforge
