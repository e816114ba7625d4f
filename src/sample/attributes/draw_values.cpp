// Gives a finished graph the values of an attribute. As many values are drawn as it has edges, in
// the model's shares. Each link draws a tier from its pair of blocks, and the values go to the
// links in the order of those. Exchanges then bring the nodes' means near the model's, and a
// backbone is grown if the model has one. The last three steps keep the distribution exactly.

#include "sample/attributes/draw_values.hpp"

#include <tsl/robin_map.h>

#include <bit>

#include "base/sort.hpp"
#include "model/attributes/histograms.hpp"
#include "model/attributes/learn_values.hpp"
#include "sample/attributes/placement.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

struct DrawnValues {
  double larger;
  double smaller;
  Count row;

  [[nodiscard]] double total() const { return total_of(larger, smaller); }
};

/// Values for so many single links, and then for so many paired ones. They are drawn in the model's
/// mix of the two, and pairs are split or formed where the graph has another.
std::vector<DrawnValues> draw_from_histograms(const LinkValues& learned, std::size_t singles,
                                              std::size_t pairs, Random& random) {
  std::array<double, 2> counts{};
  for (const ValueBin& bin : learned.values) counts[bin.given] += bin.count;
  const std::size_t arcs = singles + 2 * pairs;
  const std::size_t drawn_pairs = std::min<std::size_t>(
      std::llround(static_cast<double>(arcs) * counts[1] / (counts[0] + 2 * counts[1])), arcs / 2);
  std::vector<Count> kinds(arcs - drawn_pairs, 1);
  std::fill_n(kinds.begin(), arcs - 2 * drawn_pairs, 0);
  const std::vector<Count> rows = deal_rows(learned.values, kinds, random);
  const std::vector<Count> replies =
      deal_rows(learned.replies, std::span(rows).last(drawn_pairs), random);
  // The values of all arcs, with those of each pair side by side.
  std::vector<std::pair<double, Count>> flat;
  flat.reserve(arcs);
  for (std::size_t index = 0, pair = 0; index < rows.size(); ++index) {
    const double value = draw_value(learned.values[rows[index]], learned.is_whole, random);
    flat.emplace_back(value, rows[index]);
    if (kinds[index] == 0) continue;
    const ValueBin& reply = learned.replies[replies[pair++]];
    flat.emplace_back(
        reply.kind == ValueBin::same ? value : draw_value(reply, learned.is_whole, random),
        rows[index]);
  }
  std::vector<DrawnValues> drawn;
  drawn.reserve(singles + pairs);
  for (std::size_t index = 0; index < arcs; ++index) {
    const auto [value, row] = flat[index];
    drawn.push_back({value, index < singles ? undefined : flat[++index].first, row});
  }
  return drawn;
}

/// Sorts as the numbers do, with missing ones first.
Count sortable(double value) {
  const auto bits = std::bit_cast<Count>(static_cast<float>(value));
  constexpr Count sign = 1U << 31;
  if (std::isnan(value)) return 0;
  return (bits & sign) != 0 ? ~bits : bits | sign;
}

/// The pairs of blocks that the model has tiers for. Class 0 has the single links of all others,
/// and class 1 their paired ones.
class LinkClasses {
 public:
  LinkClasses(const LinkValues& learned, bool directed) : directed_(directed) {
    for (const Count paired : {0, 1})
      tiers.push_back({paired, ValueBin::number, 1, tier_count + 1, 1});
    std::vector<std::pair<ValueBin, BlockId>> rows;
    for (const auto [paired, source, target, tier, links] : learned.tiers) {
      const Count own =
          numbers_.try_emplace(key_of(paired, {source, target}), numbers_.size() + 2).first->second;
      rows.emplace_back(ValueBin{own, ValueBin::number, 1.0 * tier, tier + 1.0, links}, source);
    }
    std::ranges::sort(rows);
    for (const auto& [bin, source] : rows) {
      tiers.push_back(bin);
      larger_from.push_back(source);
    }
  }

  [[nodiscard]] std::size_t size() const { return numbers_.size() + 2; }
  [[nodiscard]] Count of(Count paired, Edge blocks) const {
    const auto found = numbers_.find(key_of(paired, blocks));
    return found == numbers_.end() ? paired : found->second;
  }

  Histograms tiers;
  /// For each row, the block that sends the larger value.
  std::vector<BlockId> larger_from{no_node, no_node};

 private:
  [[nodiscard]] std::uint64_t key_of(Count paired, Edge blocks) const {
    const auto [source, target] = canonical(blocks, directed_ && paired == 0);
    return pack_key(2 * source + paired, target);
  }

  bool directed_;
  tsl::robin_map<std::uint64_t, Count, MixedHash> numbers_;
};

/// Gives the values to the links by their tiers, and turns each pair so that its first arc is to
/// get the larger value. The links are the single ones and then the paired ones.
Groups<Slot> place_by_tiers(const LinkValues& learned, const EdgeList& graph,
                            std::span<const BlockId> block_of, std::span<ArcPair> links,
                            std::span<const DrawnValues> drawn, Random& random) {
  const LinkClasses classes(learned, graph.directed);
  const auto blocks_of = [&](ArcPair link) {
    return Edge{block_of[graph.edges[link.first].source], block_of[graph.edges[link.first].target]};
  };
  std::vector<Count> class_of;
  class_of.reserve(links.size());
  for (const ArcPair link : links)
    class_of.push_back(classes.of(link.is_paired() ? 1 : 0, blocks_of(link)));
  const std::vector<Count> rows = deal_rows(classes.tiers, class_of, random);
  Buffer<std::uint64_t> link_order(links.size());
  Buffer<std::uint64_t> value_order(links.size());
  std::size_t singles = 0;
  for (Count index = 0; index < links.size(); ++index) {
    const ValueBin& tier = classes.tiers[rows[index]];
    link_order[index] =
        pack_key(sortable(tier.low + random.unit() * (tier.high - tier.low)), index);
    value_order[index] = pack_key(sortable(drawn[index].total()), index);
    ArcPair& link = links[index];
    singles += link.is_paired() ? 0 : 1;
    if (!link.is_paired()) continue;
    const auto [source, target] = blocks_of(link);
    const BlockId sender = classes.larger_from[rows[index]];
    if (source == target || sender == no_node ? random.below(2U) == 0 : sender == target)
      std::swap(link.first, link.second);
  }
  for (const std::span<std::uint64_t> order : {std::span(link_order), std::span(value_order)}) {
    sort_keys(order.first(singles));
    sort_keys(order.subspan(singles));
  }
  return group_by_key<Slot>(links.size(), classes.size(), [&](std::size_t rank, const auto& emit) {
    const Count link = low_half(link_order[rank]);
    const Count values = low_half(value_order[rank]);
    emit(class_of[link],
         {total_of(0, drawn[values].total()), values, link, graph.edges[links[link].first]});
  });
}

void connect_backbone(const LinkValues& learned, std::span<Slot> slots,
                      std::span<const DrawnValues> drawn, NodeId node_count) {
  std::vector<double> sums(node_count);
  std::vector<std::size_t> slots_of_row(learned.values.size());
  for (const Slot& slot : slots) {
    sums[slot.ends.source] += slot.total;
    sums[slot.ends.target] += slot.total;
    ++slots_of_row[drawn[slot.values].row];
  }
  // Among equals, the links between strong nodes come first.
  Buffer<std::uint64_t> order(slots.size());
  for (Count index = 0; index < slots.size(); ++index) {
    order[index] =
        pack_key(~sortable(sums[slots[index].ends.source] + sums[slots[index].ends.target]), index);
  }
  sort_keys(order);
  Groups<Slot> by_row = group_by_key<Slot>(
      slots.size(), learned.values.size(), [&](std::size_t rank, const auto& emit) {
        const Slot& slot = slots[low_half(order[rank])];
        emit(learned.values.size() - 1 - drawn[slot.values].row, slot);
      });
  std::vector<BackboneStep> steps;
  double links = 0;
  for (const Count row : rows_from_the_top(learned.values)) {
    links += learned.values[row].count;
    steps.push_back({slots_of_row[row], learned.backbone[steps.size()] / links});
  }
  grow_backbone(by_row.values, steps, node_count);
  std::ranges::copy(by_row.values, slots.begin());
}

}  // namespace

Buffer<double> draw_values(const LinkValues& learned, const EdgeList& graph,
                           std::span<const BlockId> block_of, Seed seed) {
  Buffer<double> values(graph.edges.size());
  if (values.empty()) return values;
  std::vector<ArcPair> links = pair_opposite_arcs(graph);
  std::stable_partition(links.begin(), links.end(), std::not_fn(&ArcPair::is_paired));
  const std::size_t pairs = values.size() - links.size();
  Random random(seed);
  const std::vector<DrawnValues> drawn =
      draw_from_histograms(learned, links.size() - pairs, pairs, random);
  Groups<Slot> slots = place_by_tiers(learned, graph, block_of, links, drawn, random);

  match_node_means(slots, learned.node_means, count_links(graph, links), random);
  // Values cannot move between single and paired links.
  if (!learned.backbone.empty() && (pairs == 0 || pairs == links.size())) {
    connect_backbone(learned, slots.values, drawn, graph.node_count);
  }
  for (const Slot& slot : slots.values) {
    const ArcPair link = links[slot.link];
    values[link.first] = drawn[slot.values].larger;
    if (link.is_paired()) values[link.second] = drawn[slot.values].smaller;
  }
  return values;
}

Buffer<double> draw_packets(const LinkValues& learned, std::span<const double> bytes, Seed seed) {
  std::vector<Count> conditions;
  conditions.reserve(bytes.size());
  for (const double value : bytes) conditions.push_back(size_condition(value));
  Random random(seed);
  const std::vector<Count> rows = deal_rows(learned.sizes, conditions, random);
  Buffer<double> packets(bytes.size());
  for (std::size_t edge = 0; edge < bytes.size(); ++edge) {
    const ValueBin& bin = learned.sizes[rows[edge]];
    if (bin.given == 0 || bin.low == 0) {
      packets[edge] = draw_value(bin, learned.is_whole, random);
      continue;
    }
    const double count = bytes[edge] / (bin.low + random.unit() * (bin.high - bin.low));
    const double fewest = bin.low < bin.high ? std::ceil(bytes[edge] / bin.high) : 1;
    const double most = bin.low < bin.high ? std::floor(bytes[edge] / bin.low) : largest_value;
    packets[edge] = learned.is_whole ? std::max(std::min(std::round(count), most), fewest) : count;
  }
  return packets;
}

}  // namespace topoforge
