// Names what each block does, by rules of thumb on the model's counts. Relationships decide where a
// graph has them, and direction where a block's arcs mostly run one way. Otherwise the evidence is
// whether a block's edges stay inside it, lead down to blocks of much lower degree or up to those
// of much higher degree, and how deep its nodes lie in the k-cores. Degree alone would mislead: in
// an engineered network the core routers have fewer links than those that gather the customers.
// Each description quotes the figures that decided, so that a reader can disagree.

#include "report/block_roles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// Set by reading the blocks of router maps, AS graphs and host graphs.
struct Thresholds {
  /// What "nearly all" of a block's nodes or arcs means.
  static constexpr double nearly_all = 0.75;
  /// A block is above another if its mean degree is this many times as high.
  static constexpr double tier_step = 2;
  /// A core's mean coreness, as a share of the graph's highest.
  static constexpr double deep = 0.7;
  /// Below this highest coreness, every ring is in the deepest core, which thus tells little.
  static constexpr Count telling_coreness = 5;
};

/// Sums over a block's nodes, in the simple graph.
struct Tally {
  double nodes = 0;
  double leaves = 0;
  double coreness = 0;
  /// Those of the graph's highest coreness.
  double deepest_nodes = 0;
  double two_way_ends = 0;
  /// In a hierarchy these lead to customers, and `incoming_ends` to providers.
  double outgoing_ends = 0;
  double incoming_ends = 0;
  double nodes_with_outgoing = 0;
  Count clique_nodes = 0;
  /// The shares of its edge ends that lead to blocks below and above it.
  double share_down = 0;
  double share_up = 0;

  [[nodiscard]] double ends() const { return two_way_ends + outgoing_ends + incoming_ends; }
  [[nodiscard]] double links_per_node() const { return ends() / nodes; }
};

struct Verdict {
  BlockRole role;
  std::string description;
};

std::string percent(double share) {
  return fmt::format("{:.0f}%", 100 * share);
}

/// A mean, with a decimal only where it matters.
std::string about(double mean) {
  return fmt::format("{:g}", mean < 10 ? std::round(10 * mean) / 10 : std::round(mean));
}

class RoleRules {
 public:
  RoleRules(std::span<const BlockProfile> profiles, const Model& model)
      : profiles_(profiles), model_(model), tallies_(model.blocks()) {
    for (const NodeRun& run : model.structure.runs) {
      max_coreness_ = std::max(max_coreness_, run.coreness);
    }
    for (const NodeRun& run : model.structure.runs) {
      const Group& group = model.structure.groups[run.group];
      Tally& tally = tallies_[group.block];
      const double nodes = run.nodes;
      tally.nodes += nodes;
      tally.leaves += run.degree() == 1 ? nodes : 0;
      tally.coreness += nodes * run.coreness;
      tally.two_way_ends += nodes * run.two_way;
      tally.outgoing_ends += nodes * run.outgoing;
      tally.incoming_ends += nodes * run.incoming;
      tally.nodes_with_outgoing += run.outgoing > 0 ? nodes : 0;
      tally.clique_nodes += group.clique * run.nodes;
      tally.deepest_nodes += run.coreness == max_coreness_ ? nodes : 0;
      deepest_nodes_ += run.coreness == max_coreness_ ? nodes : 0;
    }
    for (BlockId block = 0; block < model.blocks(); ++block) {
      tallies_[block].share_down =
          share_to(block, [&](BlockId other) { return is_above(block, other); });
      tallies_[block].share_up =
          share_to(block, [&](BlockId other) { return is_above(other, block); });
    }
  }

  [[nodiscard]] Verdict verdict_on(BlockId block) const {
    if (tallies_[block].ends() == 0) return {BlockRole::isolated, "no links to other nodes"};
    if (model_.blocks() == 1) return {BlockRole::mixed, "the whole graph"};
    if (model_.hierarchy) return by_relationships(block);
    if (!model_.directed) return by_position(block);
    if (const auto verdict = by_direction(block)) return *verdict;
    Verdict verdict = by_position(block);
    // Hosts gather no one's traffic, and two-way arcs do not tell a server from a busy client.
    if (verdict.role == BlockRole::aggregation) verdict.role = BlockRole::hubs;
    if (verdict.role == BlockRole::access) verdict.role = BlockRole::spokes;
    const Totals& totals = profiles_[block].totals;
    const double two_way = tallies_[block].two_way_ends / tallies_[block].ends();
    verdict.description +=
        two_way >= 0.5 ? fmt::format("; {} two-way", percent(two_way))
                       : fmt::format("; {} of arcs go out", percent(totals.out / totals.ends()));
    return verdict;
  }

 private:
  [[nodiscard]] Verdict by_relationships(BlockId block) const {
    const Tally& tally = tallies_[block];
    const std::string means = fmt::format("on average {} customers, {} providers and {} peers",
                                          about(tally.outgoing_ends / tally.nodes),
                                          about(tally.incoming_ends / tally.nodes),
                                          about(tally.two_way_ends / tally.nodes));
    const std::string clique =
        tally.clique_nodes > 0 ? fmt::format("; {} in the top clique", tally.clique_nodes) : "";
    const double selling = tally.nodes_with_outgoing / tally.nodes;
    const auto verdict = [&](BlockRole role, std::string_view reason) {
      return Verdict{role, fmt::format("{}{}; {}", reason, clique, means)};
    };
    if (2 * tally.clique_nodes >= tally.nodes) return verdict(BlockRole::core, "tier 1");
    const double peering = tally.two_way_ends / tally.ends();
    // A large provider may have still more peers, and is a provider all the same.
    const bool is_large_provider = selling > 0.5 && tally.outgoing_ends >= 20 * tally.nodes;
    if (peering > 0.5 && !is_large_provider) {
      return verdict(BlockRole::peering, percent(peering) + " of links lead to peers");
    }
    if (selling > 0.5) return verdict(BlockRole::transit, percent(selling) + " have customers");
    if (tally.outgoing_ends >= tally.incoming_ends / 2) {
      return verdict(profiles_[block].inner_share() >= 0.5 ? BlockRole::cluster : BlockRole::mixed,
                     fmt::format("providers ({}) together with stubs", percent(selling)));
    }
    return verdict(BlockRole::stubs, percent(1 - selling) + " have no customers");
  }

  [[nodiscard]] std::optional<Verdict> by_direction(BlockId block) const {
    const Totals& totals = profiles_[block].totals;
    const double sent = totals.out / totals.ends();
    if (sent >= Thresholds::nearly_all) {
      return Verdict{BlockRole::clients,
                     fmt::format("{} of arcs go out, {} a node{}", percent(sent),
                                 about(ratio(totals.out, totals.nodes)), main_partner(block))};
    }
    if (1 - sent < Thresholds::nearly_all) return std::nullopt;
    // An address that hears from one or two others may only have been scanned.
    const bool is_sought = totals.in >= 3.0 * totals.nodes;
    return Verdict{is_sought ? BlockRole::servers : BlockRole::leaves,
                   fmt::format("{} of arcs come in, {} a node{}", percent(1 - sent),
                               about(ratio(totals.in, totals.nodes)), main_partner(block))};
  }

  [[nodiscard]] Verdict by_position(BlockId block) const {
    const Tally& tally = tallies_[block];
    const double inner = profiles_[block].inner_share();
    const double leaves = tally.leaves / tally.nodes;
    if (leaves >= Thresholds::nearly_all && inner < 0.5) {
      const bool has_hubs = tally.leaves < 0.6 * tally.ends();
      return {has_hubs ? BlockRole::mixed : BlockRole::leaves,
              fmt::format("{} have a single link{}{}", percent(leaves),
                          has_hubs ? ", and the rest are hubs" : "", main_partner(block))};
    }
    const std::string shares = fmt::format("{} of links lead down to lower degrees and {} up",
                                           percent(tally.share_down), percent(tally.share_up));
    if (!model_.directed && is_core(block)) {
      return {BlockRole::core,
              fmt::format("mean coreness {} of at most {}; {} of the innermost core; {}",
                          about(tally.coreness / tally.nodes), max_coreness_,
                          percent(tally.deepest_nodes / deepest_nodes_), shares)};
    }
    if (inner >= 0.5) {
      return {BlockRole::cluster,
              fmt::format("{} of link ends stay inside; {} of nodes are leaves{}", percent(inner),
                          percent(leaves), main_partner(block))};
    }
    if (gathers(block)) return {BlockRole::aggregation, shares + main_partner(block)};
    if (tally.share_up >= 0.5) return {BlockRole::access, shares + main_partner(block)};
    return {BlockRole::mixed,
            fmt::format("{} of links join nodes of like degree{}",
                        percent(std::max(0.0, 1 - tally.share_down - tally.share_up)),
                        main_partner(block))};
  }

  [[nodiscard]] bool is_core(BlockId block) const {
    const BlockProfile& profile = profiles_[block];
    const Tally& tally = tallies_[block];
    const bool is_meshed = 2.0 * profile.inner_edges >= profile.totals.nodes;
    const double outer = 1 - profile.inner_share();
    const bool joins_aggregation =
        share_to(block, [&](BlockId other) { return gathers(other); }) > outer / 2;
    if (is_deep(block) && is_meshed && joins_aggregation && !gathers(block)) return true;
    // A tight community lies deep too, and so do nodes that only hang on many hubs.
    if (outer <= 0.5 || (!is_meshed && tally.share_up >= 0.5)) return false;
    return (is_meshed && 2 * tally.deepest_nodes > deepest_nodes_) ||
           (is_deep(block) && max_coreness_ >= Thresholds::telling_coreness);
  }

  [[nodiscard]] bool is_deep(BlockId block) const {
    const Tally& tally = tallies_[block];
    return max_coreness_ > 0 && tally.coreness >= Thresholds::deep * max_coreness_ * tally.nodes;
  }

  [[nodiscard]] bool gathers(BlockId block) const { return tallies_[block].share_down >= 1.0 / 3; }

  [[nodiscard]] bool is_above(BlockId block, BlockId other) const {
    return tallies_[block].links_per_node() >=
           Thresholds::tier_step * tallies_[other].links_per_node();
  }

  /// The share of the block's edge ends that lead to the other blocks that pass the test.
  template <class Test>
  [[nodiscard]] double share_to(BlockId block, const Test& test) const {
    double edges = 0;
    for (const Partner& partner : profiles_[block].partners) {
      if (test(partner.block)) edges += partner.edges;
    }
    return profiles_[block].share_of(edges);
  }

  [[nodiscard]] std::string main_partner(BlockId block) const {
    const std::vector<Partner>& partners = profiles_[block].partners;
    if (partners.empty()) return "; linked to no other block";
    return fmt::format("; linked {} to block {}", partners.size() > 1 ? "most" : "only",
                       partners.front().block);
  }

  std::span<const BlockProfile> profiles_;
  const Model& model_;
  std::vector<Tally> tallies_;
  Count max_coreness_ = 0;
  double deepest_nodes_ = 0;
};

}  // namespace

void assign_roles(std::span<BlockProfile> profiles, const Model& model) {
  const RoleRules rules(profiles, model);
  for (BlockId block = 0; block < profiles.size(); ++block) {
    auto [role, description] = rules.verdict_on(block);
    profiles[block].role = role;
    profiles[block].description = std::move(description);
  }
}

}  // namespace topoforge
