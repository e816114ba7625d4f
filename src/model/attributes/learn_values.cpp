// Learns the distribution of an attribute of edges from three sides: over all links, by the blocks
// at a link's ends, and as the mean at a node. None of them ties a value to a link, and together
// they give heavy tails, heavy hosts and a fat core. Two opposite arcs are one link with two
// values.

#include "model/attributes/learn_values.hpp"

#include <algorithm>
#include <map>

#include "base/groups.hpp"
#include "graph/union_find.hpp"
#include "model/attributes/histograms.hpp"
#include "model/attributes/valued_links.hpp"

namespace topoforge {
namespace {

/// A pair of blocks with fewer links would tell too much of each.
constexpr Count least_links_for_tiers = 5;

/// A link with its larger value first, and its ends in that arc's order.
struct ValuedLink {
  Edge ends;
  bool is_paired;
  double larger;
  double smaller;

  [[nodiscard]] double total() const { return total_of(larger, smaller); }
};

std::vector<ValuedLink> with_values(const EdgeList& graph, std::span<const ArcPair> pairs,
                                    const Attribute& attribute) {
  // Which end is the provider is decided anew in each sample.
  const auto value_of = [&](Count edge) {
    const double value = edge == no_node ? undefined : attribute.numbers[edge];
    return attribute.type == AttributeType::relationship
               ? std::abs(value)
               : std::clamp(value, -largest_value, largest_value);
  };
  std::vector<ValuedLink> links;
  links.reserve(pairs.size());
  for (ArcPair pair : pairs) {
    if (pair.is_paired() &&
        (std::isnan(value_of(pair.first)) || value_of(pair.second) > value_of(pair.first))) {
      std::swap(pair.first, pair.second);
    }
    links.push_back(
        {graph.edges[pair.first], pair.is_paired(), value_of(pair.first), value_of(pair.second)});
  }
  return links;
}

std::vector<TierCount> count_tiers(std::span<const ValuedLink> links, bool directed,
                                   const Partition& partition) {
  constexpr std::size_t enough_for_ranks = 4096;
  std::vector<double> ranked;
  for (std::size_t index = 0; index < links.size(); index += 1 + links.size() / enough_for_ranks) {
    if (!std::isnan(links[index].total())) ranked.push_back(links[index].total());
  }
  std::ranges::sort(ranked);
  constexpr Count kinds = 2 * (tier_count + 1);
  const auto kind_of = [&](const ValuedLink& link) -> Count {
    if (std::isnan(link.total())) return 0;
    const auto [low, high] = std::equal_range(ranked.begin(), ranked.end(), link.total());
    const auto twice_rank =
        static_cast<std::size_t>((low - ranked.begin()) + (high - ranked.begin()));
    return 1 + static_cast<Count>(tier_count * twice_rank / (2 * ranked.size() + 1));
  };
  std::vector<Count> kinds_of(links.size());
  parallel_chunks(links.size(), 1 << 14, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index)
      kinds_of[index] = 2 * kind_of(links[index]) + (links[index].is_paired ? 1 : 0);
  });
  const Groups<Count> by_kind = group_indices(kinds_of, kinds);
  std::vector<TierCount> tiers;
  std::map<std::pair<Count, Edge>, Count> totals;
  const auto class_of = [](const TierCount& row) {
    return std::pair(row.paired, canonical({row.source, row.target}, row.paired == 0));
  };
  for (Count kind = 0; kind < kinds; ++kind) {
    if (by_kind.size_of(kind) == 0) continue;
    EdgeList list{static_cast<NodeId>(partition.block_of.size()), directed};
    for (const Count link : by_kind[kind]) list.edges.push_back(links[link].ends);
    for (const auto [source, target, count] :
         count_edges_between(list, partition.block_of, partition.block_of)) {
      tiers.push_back({kind % 2, source, target, kind / 2, count});
      totals[class_of(tiers.back())] += count;
    }
  }
  std::erase_if(
      tiers, [&](const TierCount& row) { return totals[class_of(row)] < least_links_for_tiers; });
  std::ranges::sort(tiers);
  return tiers;
}

Histograms bin_node_means(std::span<const ValuedLink> links, std::span<const Count> degrees) {
  std::vector<double> sums(degrees.size());
  for (const ValuedLink& link : links) {
    for (const NodeId node : {link.ends.source, link.ends.target})
      sums[node] = total_of(sums[node], link.total());
  }
  std::vector<Observation> means;
  for (NodeId node = 0; node < degrees.size(); ++node) {
    if (degrees[node] > 0)
      means.push_back({degree_class(degrees[node]), sums[node] / degrees[node]});
  }
  return bin_values(means).rows;
}

std::vector<Count> measure_backbone(std::span<const ValuedLink> links, const Binned& values,
                                    NodeId node_count) {
  const Groups<Count> by_row = group_indices(values.row_of, values.rows.size());
  UnionFind sets(node_count);
  std::vector<Count> links_in(node_count);
  std::vector<Count> backbone;
  Count largest = 0;
  for (const Count row : rows_from_the_top(values.rows)) {
    for (const Count link : by_row[row]) {
      const NodeId first = sets.find(links[link].ends.source);
      const NodeId second = sets.find(links[link].ends.target);
      const Count size = 1 + links_in[first] + (sets.join(first, second) ? links_in[second] : 0);
      links_in[sets.find(first)] = size;
      largest = std::max(largest, size);
    }
    backbone.push_back(largest);
  }
  return backbone;
}

void learn_values(const EdgeList& graph, std::span<const ArcPair> pairs, const Partition& partition,
                  const Attribute& attribute, LinkValues& learned) {
  const std::vector<ValuedLink> links = with_values(graph, pairs, attribute);
  const bool is_capacity = attribute.name == "capacity_mbps";
  const bool are_standard = is_capacity || attribute.type == AttributeType::relationship;
  std::vector<Observation> observations;
  observations.reserve(links.size());
  for (const ValuedLink& link : links)
    observations.push_back({link.is_paired ? 1U : 0U, link.larger});
  const Binned values = bin_values(observations, are_standard);
  observations.clear();
  for (std::size_t index = 0; index < links.size(); ++index) {
    const ValuedLink& link = links[index];
    if (link.is_paired)
      observations.push_back({values.row_of[index], link.smaller, link.smaller == link.larger});
  }
  learned.values = values.rows;
  learned.replies = bin_values(observations, are_standard).rows;
  learned.tiers = count_tiers(links, graph.directed, partition);
  learned.node_means = bin_node_means(links, count_links(graph, pairs));
  if (is_capacity && values.rows.front().given == values.rows.back().given) {
    learned.backbone = measure_backbone(links, values, graph.node_count);
  }
}

/// An edge without bytes has its packets in place of a size, and one without packets has 0.
Histograms bin_packet_sizes(const Attribute& bytes, const Attribute& packets) {
  std::vector<Observation> sizes;
  double least = largest_value;
  double most = 0;
  for (std::size_t edge = 0; edge < bytes.rows(); ++edge) {
    const Count given = size_condition(bytes.numbers[edge]);
    const double count = packets.numbers[edge];
    sizes.push_back({given, given == 0 || count == 0 ? count : bytes.numbers[edge] / count});
    if (given == 0 || !(count > 0)) continue;
    least = std::min(least, std::floor(sizes.back().value));
    most = std::max(most, std::ceil(sizes.back().value));
  }
  Histograms rows = bin_values(sizes).rows;
  // No packet may be smaller or larger than all real ones.
  for (ValueBin& row : rows) {
    if (row.given == 0 || row.low == row.high) continue;
    row.low = std::clamp(least, row.low, row.high);
    row.high = std::clamp(most, row.low, row.high);
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace

std::vector<Count> rows_from_the_top(const Histograms& values) {
  std::vector<Count> rows;
  for (auto row = static_cast<Count>(values.size()); row-- > 0;) {
    if (values[row].kind == ValueBin::number) rows.push_back(row);
  }
  return rows;
}

std::vector<LinkValues> learn_link_values(const LoadedGraph& loaded, const Partition& partition) {
  const auto usable = [&](std::string_view name) {
    const Attribute* attribute = find_attribute(loaded.edge_attributes, name);
    return attribute != nullptr && attribute->is_understood() ? attribute : nullptr;
  };
  std::vector<const Attribute*> attributes;
  for (const std::string_view name : learned_link_attributes) {
    if (name != "relationship" || loaded.graph.directed) attributes.push_back(usable(name));
  }
  std::erase(attributes, nullptr);
  if (attributes.empty()) return {};
  const std::vector<ArcPair> pairs = pair_opposite_arcs(loaded.graph);
  std::vector<LinkValues> learned(attributes.size());
  parallel_for(attributes.size(), [&](std::size_t index) {
    const Attribute& attribute = *attributes[index];
    learned[index].name = attribute.name;
    learned[index].is_whole = std::ranges::none_of(
        attribute.numbers, [](double value) { return value > std::floor(value); });
    if (const Attribute* bytes = usable("bytes"); bytes != nullptr && attribute.name == "packets") {
      learned[index].sizes = bin_packet_sizes(*bytes, attribute);
    } else {
      learn_values(loaded.graph, pairs, partition, attribute, learned[index]);
    }
  });
  return learned;
}

}  // namespace topoforge
