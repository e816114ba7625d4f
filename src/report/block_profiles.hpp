#pragma once

#include <span>
#include <string>
#include <vector>

#include "topoforge/model.hpp"

namespace topoforge {

/// What a block's nodes do in the network. docs/tools.md gives the rules.
enum class BlockRole {
  core,
  aggregation,
  transit,
  hubs,
  servers,
  clients,
  peering,
  cluster,
  access,
  spokes,
  stubs,
  leaves,
  mixed,
  isolated,
};

inline constexpr Names<BlockRole, 14> block_role_names{{{"core", BlockRole::core},
                                                        {"aggregation", BlockRole::aggregation},
                                                        {"transit", BlockRole::transit},
                                                        {"hubs", BlockRole::hubs},
                                                        {"servers", BlockRole::servers},
                                                        {"clients", BlockRole::clients},
                                                        {"peering", BlockRole::peering},
                                                        {"cluster", BlockRole::cluster},
                                                        {"access", BlockRole::access},
                                                        {"spokes", BlockRole::spokes},
                                                        {"stubs", BlockRole::stubs},
                                                        {"leaves", BlockRole::leaves},
                                                        {"mixed", BlockRole::mixed},
                                                        {"isolated", BlockRole::isolated}}};

/// Another block, and the edges in either direction between the two.
struct Partner {
  BlockId block;
  Count edges;
};

/// A block as a reader wants to know it. In a directed graph a degree counts arcs in and out.
struct BlockProfile {
  Totals totals;
  Count min_degree = 0;
  Count median_degree = 0;
  Count max_degree = 0;
  Count inner_edges = 0;
  /// Its block at each upper level of a nested model.
  std::vector<BlockId> ancestors;
  /// By falling edges.
  std::vector<Partner> partners;
  BlockRole role = BlockRole::mixed;
  /// The reason for the role, in a phrase.
  std::string description;
  /// The labels of a few nodes of the highest degrees. Empty if the model is private.
  std::vector<std::string> members;

  /// The share of the block's edge ends that `ends` of them are, or 0 if it has none.
  [[nodiscard]] double share_of(double ends) const { return ends / std::max(totals.ends(), 1.0); }
  [[nodiscard]] double inner_share() const { return share_of(2.0 * inner_edges); }
};

/// All but the members comes from the model alone, so the profiles of a private model are private.
std::vector<BlockProfile> profile_blocks(const FittedModel& fitted, const LoadedGraph& loaded);

/// The CSV of --block-table, with a row for each block.
std::string format_block_table(std::span<const BlockProfile> profiles, bool directed);

}  // namespace topoforge
