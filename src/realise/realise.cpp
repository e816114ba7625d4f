// Finds a graph with a model's counts. Deciding whether there is one is NP-hard in general, so no
// single method will do. In the order in which they are tried:
//
// 1. A random matching of the link ends is repaired and connected by swaps. That is the quickest,
//    and does for nearly all real networks.
// 2. A first realisation is constructed greedily, and then randomised. That does for dense and
//    tightly constrained graphs. It uses fixed seeds, so fitting can check that it succeeds.
// 3. Where it does not, fitting has stored a randomised realisation, which is randomised again.
//
// Randomising cannot fail, since it takes back any round of swaps that it cannot make valid.

#include "realise/realise.hpp"

#include <tsl/robin_map.h>

#include <algorithm>
#include <map>
#include <optional>

#include "realise/connect.hpp"
#include "realise/greedy.hpp"
#include "realise/ports.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

/// Found by trial on dense host graphs, oriented trees and threshold graphs.
struct RealisationTuning {
  /// Small graphs get more effort for each link, up to the second figure in all.
  std::size_t repairs_per_link = 2;
  std::size_t extra_repairs_per_link = 100;
  std::size_t most_extra_repairs = 120'000;
  /// Large graphs get fewer rounds to connect, down to the last figure.
  std::size_t connecting_rounds = 100;
  std::size_t links_in_all_rounds = 20'000'000;
  std::size_t least_rounds = 40;
  /// If more than one in so many links of a matching is a defect, constructing beats repairing.
  std::size_t crowded_odds = 8;
  /// The patience of the greedy construction, and how often it may start again.
  std::size_t construction_patience = 8;
  Seed constructions = 3;
  /// For models of format version 1, which fitting has not checked.
  std::size_t last_patience = 300;

  std::size_t swaps_per_link = 8;
  std::size_t most_randomising_rounds = 40;
  std::size_t reconnecting_rounds = 40;
  /// A graph that allows fewer than one in so many swaps has its links reoriented too.
  std::size_t frozen_odds = 4;
};
constexpr RealisationTuning tuning;

/// The seed of the matching that fitting tries, and that sampling can therefore fall back on.
constexpr Seed checked_seed = 0;

/// What still keeps a graph with a part's counts from being a realisation.
enum class Fault { none, defects, disconnected };

std::size_t connecting_rounds(const Links& links, std::size_t patience) {
  const std::size_t affordable = tuning.links_in_all_rounds / (links.list.edges.size() + 1);
  return std::min(patience * tuning.connecting_rounds, std::max(affordable, tuning.least_rounds));
}

/// Repairs and connects the graph, with an effort that is linear in its size and in `patience`.
Fault complete(const Links& links, EdgeSwapper& swapper, Seed seed, std::size_t patience) {
  const std::size_t size = links.list.edges.size();
  const std::size_t attempts =
      tuning.repairs_per_link * size +
      std::min(tuning.extra_repairs_per_link * size, tuning.most_extra_repairs);
  Random random(seed);
  if (!swapper.repair(random, patience * attempts).empty()) return Fault::defects;
  return connect(links, swapper, random, connecting_rounds(links, patience)) ? Fault::none
                                                                             : Fault::disconnected;
}

Fault complete(Links& links, Seed seed, std::size_t patience) {
  EdgeSwapper swapper = links.swapper();
  return complete(links, swapper, seed, patience);
}

/// A random matching of the link ends, before and after its repair.
class Matching {
 public:
  Matching(const PartCounts& part, Seed seed)
      : links_(match_ends(part, derive_seed(seed, 0))), swapper_(links_.swapper()), seed_(seed) {}

  [[nodiscard]] bool is_crowded() const {
    return swapper_.suspect_count() * tuning.crowded_odds > links_.list.edges.size();
  }

  /// Can be called once.
  std::optional<Links> finish() {
    if (complete(links_, swapper_, derive_seed(seed_, 1), 1) != Fault::none) return std::nullopt;
    return std::move(links_);
  }

 private:
  Links links_;
  EdgeSwapper swapper_;
  Seed seed_;
};

std::optional<Links> by_construction(const PartCounts& part) {
  for (Seed seed = 0; seed < tuning.constructions; ++seed) {
    Links links = construct_greedily(part, seed);
    if (complete(links, seed, tuning.construction_patience) == Fault::none) return links;
  }
  return std::nullopt;
}

Links by_long_search(const PartCounts& part, Seed seed) {
  Links links = match_ends(part, derive_seed(seed, 0));
  // The work is bounded in all, so that a large model that has no graph is refused in good time.
  const std::size_t patience = std::clamp<std::size_t>(
      2'000'000 / (part.link_count() + 1), tuning.construction_patience, tuning.last_patience);
  const Fault fault = complete(links, derive_seed(seed, 1), patience);
  if (fault == Fault::none) return links;
  throw DataError(std::string("found no ") +
                  (fault == Fault::disconnected ? "connected" : "simple") +
                  " graph with the model's degrees and block counts; fit the graph again, and "
                  "the new model will give one");
}

/// Nodes of one run are alike, so any permutation of them gives a realisation too.
void permute_runs(Links& links, const PartCounts& part, Random& random) {
  std::vector<NodeId> new_id = Partition::singletons(links.list.node_count).block_of;
  std::size_t first = 0;
  for (const NodeRun& run : part.runs) {
    random.shuffle(std::span(new_id).subspan(first, run.nodes));
    first += run.nodes;
  }
  for (Edge& link : links.list.edges) link = {new_id[link.source], new_id[link.target]};
}

/// In a dense directed graph most swaps would make a repeat, and in a tournament all would. But if
/// two nodes are both linked to two others, they can exchange both links at once. That changes only
/// directions, and reverses a directed square.
void reorient(EdgeSwapper& swapper, std::size_t attempts, Random& random) {
  // The end at the first of two linked nodes.
  tsl::robin_map<std::uint64_t, End, MixedHash> end_between(std::size_t{2} * swapper.end_count());
  const auto record = [&](End end) {
    end_between[pack_key(swapper.node_at(end), swapper.node_at(end ^ 1))] = end;
  };
  for (End end = 0; end < swapper.end_count(); ++end) record(end);
  for (; attempts > 0; --attempts) {
    const End first = random.below(swapper.end_count());
    const End second = swapper.random_peer(first, random);
    const auto third =
        end_between.find(pack_key(swapper.node_at(first), swapper.node_at(second ^ 1)));
    const auto fourth =
        end_between.find(pack_key(swapper.node_at(second), swapper.node_at(first ^ 1)));
    if (third == end_between.end() || fourth == end_between.end() ||
        swapper.role_of(third->second) != swapper.role_of(fourth->second) ||
        swapper.role_of(third->second) == swapper.role_of(first)) {
      continue;
    }
    const std::array ends{first, second, third->second, fourth->second};
    swapper.swap(ends[0], ends[1]);
    swapper.swap(ends[2], ends[3]);
    for (const End end : ends) {
      record(end);
      record(end ^ 1);
    }
  }
}

/// Returns how many were made. An end keeps its class, so a batch can be drawn ahead and its cache
/// misses overlapped.
std::size_t try_random_swaps(EdgeSwapper& swapper, std::size_t attempts, Random& random) {
  struct Draw {
    End first;
    End second;
    std::uint64_t bits;
  };
  std::array<Draw, 32> draws{};
  std::size_t made = 0;
  for (std::size_t done = 0; done < attempts; done += draws.size()) {
    const auto batch = std::span(draws).first(std::min(draws.size(), attempts - done));
    for (auto& [first, second, bits] : batch) {
      swapper.prefetch(first = random.below(swapper.end_count()));
      bits = random();
    }
    for (auto& [first, second, bits] : batch) {
      const auto peers = swapper.ends_by_class()[swapper.class_of(first)];
      swapper.prefetch(second = peers[scale_bits(bits, peers.size())]);
    }
    for (const Draw& draw : batch) swapper.prefetch(draw.first, draw.second);
    for (const auto [first, second, bits] : batch) {
      if (!swapper.allows(first, second)) continue;
      swapper.swap(first, second);
      ++made;
    }
  }
  return made;
}

/// Rounds of random swaps. One that cannot be reconnected is taken back, and the next is shorter.
void swap_at_random(const Links& links, EdgeSwapper swapper, Random& random) {
  const std::size_t size = links.list.edges.size();
  const bool has_free_directions = links.two_way_count < size && links.level_of.empty();
  const std::size_t wanted = tuning.swaps_per_link * size;
  std::size_t attempts = wanted;
  std::size_t done = 0;
  for (std::size_t round = 0; round < tuning.most_randomising_rounds && done < wanted; ++round) {
    const Buffer<Edge> before = links.list.edges;
    const std::size_t made = try_random_swaps(swapper, attempts, random);
    if (has_free_directions && made * tuning.frozen_odds < attempts) {
      reorient(swapper, attempts, random);
    }
    if (!connect(links, swapper, random, tuning.reconnecting_rounds)) {
      swapper.restore(before);
      attempts = divide_up(attempts, 4);
    } else {
      done += attempts;
      attempts = std::min(2 * attempts, wanted - done);
    }
  }
}

/// The groups split by level. In a deep graph most swaps would run against the levels, and those
/// within such a group never do.
std::vector<Count> groups_by_level(const Links& links) {
  std::map<std::pair<Count, Count>, Count> numbers;
  std::vector<Count> groups;
  for (NodeId node = 0; node < links.list.node_count; ++node) {
    const std::pair key(links.group_of[node], links.level_of[node]);
    groups.push_back(numbers.try_emplace(key, numbers.size()).first->second);
  }
  return groups;
}

std::optional<Links> try_to_realise(const PartCounts& part, Seed seed) {
  std::optional<Links> links;
  if (part.starting_links.empty()) {
    if (links = Matching(part, seed).finish(); links) return links;
    links = by_construction(part);
    if (!links) links = Matching(part, checked_seed).finish();
  } else {
    links.emplace(part, part.starting_links);
  }
  Random random(derive_seed(seed, 3));
  if (links) randomise(*links, part, random);
  return links;
}

}  // namespace

bool can_realise_from_counts(const PartCounts& part) {
  Matching matching(part, checked_seed);
  if (matching.is_crowded()) return by_construction(part) || matching.finish();
  return matching.finish() || by_construction(part);
}

void randomise(Links& links, const PartCounts& part, Random& random) {
  permute_runs(links, part, random);
  // A hierarchy is shallow, and most of its swaps are allowed as it is.
  if (!links.level_of.empty() && links.two_way_count == 0) {
    const std::vector<Count> groups = groups_by_level(links);
    swap_at_random(links, {links.list, {groups, groups, links.two_way_count}}, random);
  }
  swap_at_random(links, links.swapper(), random);
}

Links realise(const PartCounts& part, Seed seed) {
  std::optional<Links> links = try_to_realise(part, seed);
  return links ? std::move(*links) : by_long_search(part, derive_seed(seed, 2));
}

bool has_counts(const Links& links, const PartCounts& part) {
  const std::span<const Edge> edges = links.list.edges;
  const auto is_outside = [&](Edge link) {
    return std::max(link.source, link.target) >= links.list.node_count;
  };
  if (edges.size() != part.link_count() || std::ranges::any_of(edges, is_outside)) return false;
  const auto list_of = [&](std::span<const Edge> some, bool directed) {
    return EdgeList{links.list.node_count, directed, {some.begin(), some.end()}};
  };
  const EdgeList two_ways = list_of(edges.first(links.two_way_count), false);
  const EdgeList one_ways = list_of(edges.subspan(links.two_way_count), true);
  const EdgeList siblings = list_of(edges.first(links.sibling_count), false);
  return count_degrees(two_ways).out == part.per_node(&NodeRun::two_way) &&
         count_degrees(siblings).out == part.per_node(&NodeRun::siblings) &&
         count_edges_between(siblings, links.group_of, links.group_of) == part.sibling_links &&
         count_degrees(one_ways) ==
             Degrees{part.per_node(&NodeRun::outgoing), part.per_node(&NodeRun::incoming)} &&
         count_edges_between(two_ways, links.group_of, links.group_of) == part.two_way_links &&
         count_edges_between(one_ways, links.group_of, links.group_of) == part.one_way_links;
}

bool is_realisation(Links links, const PartCounts& part) {
  // With no patience, nothing is swapped.
  return has_counts(links, part) && complete(links, 0, 0) == Fault::none;
}

Links realise(const PartCounts& part, const Cells& cells, Seed seed) {
  if (cells.ends.empty()) return realise(part, seed);
  Links links(part);
  const PortGraph ports(cells, links);
  std::optional<Links> between_ports = try_to_realise(ports.counts(), derive_seed(seed, 4));
  if (!between_ports) return realise(part, seed);
  ports.join(std::move(*between_ports), links);
  if (!has_counts(links, part)) {
    throw DataError("the model is damaged or was edited: cells does not match the structure");
  }
  if (complete(links, derive_seed(seed, 5), 1) == Fault::none) return links;
  // Few faults are left, and so few ends will be at a node outside their cell.
  std::vector<Count> cell_of_end = std::exchange(links.cell_of_end, {});
  if (complete(links, derive_seed(seed, 6), 1) != Fault::none) return realise(part, seed);
  links.cell_of_end = std::move(cell_of_end);
  return links;
}

}  // namespace topoforge
