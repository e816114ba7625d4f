#include "report/block_profiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/attributes/known_attributes.hpp"
#include "model/levels.hpp"
#include "report/block_roles.hpp"
#include "report/record.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

constexpr std::size_t listed_members = 5;
constexpr std::size_t listed_partners = 3;

void add_partners(std::span<BlockProfile> profiles, const Model& model) {
  std::vector<std::map<BlockId, Count>> edges_to(profiles.size());
  for (const auto [source, target, count] : model.block_edges) {
    if (source == target) {
      profiles[source].inner_edges = count;
    } else {
      edges_to[source][target] += count;
      edges_to[target][source] += count;
    }
  }
  for (BlockId block = 0; block < profiles.size(); ++block) {
    std::vector<Partner>& partners = profiles[block].partners;
    for (const auto& [other, edges] : edges_to[block]) partners.push_back({other, edges});
    std::ranges::stable_sort(partners, std::greater(), &Partner::edges);
  }
}

std::string name_of_node(const LoadedGraph& loaded, NodeId node) {
  const std::string_view label = loaded.labels[node];
  const Attribute* names = find_node_names(loaded.node_attributes);
  if (names == nullptr || !names->has_value(node) || names->texts[node] == label)
    return std::string(label);
  return fmt::format("{} ({})", names->texts[node], label);
}

double rounded(double value) {
  return std::round(value * 1000) / 1000;
}

Record row_of(BlockId block, const BlockProfile& profile, bool directed) {
  const Totals& totals = profile.totals;
  Record row{{"block", std::uint64_t{block}},
             {"role", std::string(name_of(block_role_names, profile.role))},
             {"nodes", std::uint64_t{totals.nodes}},
             {"mean_degree", rounded(totals.mean_degree())},
             {"min_degree", std::uint64_t{profile.min_degree}},
             {"median_degree", std::uint64_t{profile.median_degree}},
             {"max_degree", std::uint64_t{profile.max_degree}}};
  for (std::size_t level = profile.ancestors.size(); level > 0; --level) {
    row.insert(row.begin() + 1, {level_name(level), std::uint64_t{profile.ancestors[level - 1]}});
  }
  if (directed) {
    row.push_back({"mean_out_degree", rounded(ratio(totals.out, totals.nodes))});
    row.push_back({"mean_in_degree", rounded(ratio(totals.in, totals.nodes))});
  }
  row.push_back({"inner_share", rounded(profile.inner_share())});
  for (std::size_t rank = 0; rank < listed_partners; ++rank) {
    Field partner{fmt::format("partner{}", rank + 1), undefined};
    Field share{partner.name + "_share", undefined};
    if (rank < profile.partners.size()) {
      partner.value = std::uint64_t{profile.partners[rank].block};
      share.value = rounded(profile.share_of(profile.partners[rank].edges));
    }
    row.insert(row.end(), {partner, share});
  }
  for (std::size_t rank = 0; rank < listed_members; ++rank) {
    row.push_back({fmt::format("member{}", rank + 1),
                   rank < profile.members.size() ? profile.members[rank] : ""});
  }
  row.push_back({"description", profile.description});
  return row;
}

}  // namespace

std::vector<BlockProfile> profile_blocks(const FittedModel& fitted, const LoadedGraph& loaded) {
  const Model& model = fitted.model;
  const std::vector<Totals> totals = model.block_totals();
  const Degrees degrees = expand_runs(model.degrees);
  const auto degree_of = [&](NodeId id) {
    return degrees.out[id] + (model.directed ? degrees.in[id] : 0);
  };
  const std::vector<NodeId> node_of = Partition::from_order(fitted.id_of).block_of;
  std::vector<NodeId> ids = Partition::singletons(model.nodes).block_of;
  std::vector<BlockProfile> profiles(model.blocks());
  for (NodeId block = 0, first = 0; block < model.blocks(); first += model.block_sizes[block++]) {
    const std::span<NodeId> own = std::span(ids).subspan(first, model.block_sizes[block]);
    std::ranges::stable_sort(own, std::greater(), degree_of);
    BlockProfile& profile = profiles[block];
    profile.totals = totals[block];
    profile.max_degree = degree_of(own.front());
    profile.median_degree = degree_of(own[own.size() / 2]);
    profile.min_degree = degree_of(own.back());
    if (model.epsilon) continue;
    for (const NodeId id : own.first(std::min(own.size(), listed_members))) {
      profile.members.push_back(name_of_node(loaded, node_of[id]));
    }
  }
  for (const std::vector<BlockId>& ancestors : ancestors_of(model)) {
    for (BlockId block = 0; block < model.blocks(); ++block)
      profiles[block].ancestors.push_back(ancestors[block]);
  }
  add_partners(profiles, model);
  assign_roles(profiles, model);
  return profiles;
}

std::string format_block_table(std::span<const BlockProfile> profiles, bool directed) {
  std::string text;
  for (BlockId block = 0; block < profiles.size(); ++block) {
    text += format_record(row_of(block, profiles[block], directed), ResultFormat::csv, block == 0);
  }
  return text;
}

}  // namespace topoforge
