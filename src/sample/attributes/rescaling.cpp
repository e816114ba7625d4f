#include "sample/attributes/rescaling.hpp"

#include <algorithm>

#include "model/attributes/hierarchy.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

void divide_values(LinkValues& learned, double divisor) {
  // So slight a change is not worth the loss of whole numbers.
  constexpr double least_change = 0.02;
  if (std::abs(divisor - 1) < least_change) return;
  learned.is_whole = false;
  for (Histograms* table : {&learned.values, &learned.replies, &learned.node_means}) {
    for (ValueBin& bin : *table) {
      bin.low /= divisor;
      bin.high /= divisor;
    }
  }
}

}  // namespace

void carry_attributes(const Model& original, std::span<const BlockId> former_blocks,
                      double lengthening, Model& scaled) {
  std::vector<BlockId> new_block(original.blocks(), no_node);
  for (BlockId block = 0; block < former_blocks.size(); ++block)
    new_block[former_blocks[block]] = block;
  scaled.link_values = original.link_values;
  for (LinkValues& learned : scaled.link_values) {
    if (learned.name == "latency_ms") divide_values(learned, lengthening);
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
