#include "fit/unit_graph.hpp"

#include <tsl/robin_map.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/random.hpp"
#include "base/sort.hpp"
#include "graph/twins.hpp"

namespace topoforge {
namespace {

/// Numbers keys in the order in which they first come.
class KeyNumbers {
 public:
  Count operator()(std::uint64_t key) { return numbers_.try_emplace(key, size()).first->second; }
  [[nodiscard]] Count size() const { return static_cast<Count>(numbers_.size()); }

 private:
  tsl::robin_map<std::uint64_t, Count, MixedHash> numbers_;
};

/// For each group, `fill(sheet, group)` as a list. `fill` may drop tallies.
template <class Fill>
Groups<Tally> tally_groups(std::size_t groups, std::size_t most_tallies, const Fill& fill) {
  const std::size_t parts = std::clamp<std::size_t>(most_tallies >> 14, 1, groups);
  const std::size_t part_size = divide_up(groups, parts);
  std::vector<TallySheet> sheets(thread_count());
  Groups<Tally> result;
  result.starts.resize(groups + 1);
  result.values.reserve(most_tallies);
  const auto tally_part = [&](std::size_t part) {
    std::vector<Tally> tallies;
    const std::size_t end = std::min(groups, (part + 1) * part_size);
    for (std::size_t group = part * part_size; group < end; ++group) {
      const std::span<const Tally> own = fill(sheets[thread_index()], static_cast<Count>(group));
      tallies.insert(tallies.end(), own.begin(), own.end());
      result.starts[group + 1] = static_cast<Count>(own.size());
    }
    return tallies;
  };
  parallel_in_order(parts, 4 * thread_count(), tally_part,
                    [&](std::size_t /*part*/, const std::vector<Tally>& tallies) {
                      result.values.insert(result.values.end(), tallies.begin(), tallies.end());
                    });
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  return result;
}

}  // namespace

UnitGraph unit_graph_of(const EdgeList& graph, bool with_degree_classes) {
  const Ends ends{Count{graph.directed}};
  UnitGraph units{.ends = ends, .inner = std::vector<Count>(graph.node_count)};
  units.arcs = group_by_key<Tally>(graph.edges.size(), graph.node_count,
                                   [&](std::size_t index, const auto& emit) {
                                     const auto [source, target] = graph.edges[index];
                                     if (source == target) return;
                                     emit(source, Tally{ends.make(target, 0), 1});
                                     emit(target, Tally{ends.make(source, ends.other_side(0)), 1});
                                   });
  for (const auto [source, target] : graph.edges) {
    if (source == target) units.inner[source] += graph.directed ? 1 : 2;
  }

  const Degrees degrees = count_degrees(graph);
  KeyNumbers class_of;
  for (NodeId node = 0; node < graph.node_count; ++node) {
    const Totals totals{1, degrees.out[node], graph.directed ? degrees.in[node] : 0};
    units.totals.push_back(totals);
    Buffer<Tally>& classes = units.classes.values;
    classes.push_back({class_of(pack_key(0, with_degree_classes ? totals.out : 0)), 1});
    if (with_degree_classes && graph.directed)
      classes.push_back({class_of(pack_key(1, totals.in)), 1});
    units.classes.starts.push_back(static_cast<Count>(classes.size()));
  }
  units.class_count = class_of.size();
  return units;
}

UnitGraph contract(const UnitGraph& graph, const Partition& partition) {
  const Ends ends = graph.ends;
  const Groups<Count> members = group_indices(partition.block_of, partition.blocks);
  UnitGraph coarse{.ends = ends,
                   .inner = std::vector<Count>(partition.blocks),
                   .totals = std::vector<Totals>(partition.blocks),
                   .class_count = graph.class_count};
  const std::size_t key_limit = std::size_t{partition.blocks} * ends.sides();
  coarse.arcs =
      tally_groups(partition.blocks, graph.arcs.values.size(), [&](TallySheet& sheet, Count block) {
        sheet.start(key_limit);
        Count inner = 0;
        Totals totals;
        for (Count place = members.starts[block]; place < members.starts[block + 1]; ++place) {
          if (graph.outgrows_cache()) {
            prefetch_walk(graph, members.values, place, partition.block_of.data());
            const Count ahead = members.values[std::min(place + 8, graph.size() - 1)];
            prefetch_line(&graph.inner[ahead]);
            prefetch_line(&graph.totals[ahead]);
          }
          const Count unit = members.values[place];
          add_links(sheet, graph, partition, unit);
          inner += graph.inner[unit];
          totals = totals + graph.totals[unit];
        }
        coarse.inner[block] = inner;
        coarse.totals[block] = totals;
        const std::span<Tally> links = sheet.finish();
        std::size_t kept = 0;
        for (const Tally link : links) {
          if (ends.owner(link.key) != block) links[kept++] = link;
          if (link.key == ends.make(block, 0)) coarse.inner[block] += link.count;
        }
        return links.first(kept);
      });
  coarse.classes = tally_groups(
      partition.blocks, graph.classes.values.size(), [&](TallySheet& sheet, Count block) {
        sheet.start(graph.class_count);
        for (Count place = members.starts[block]; place < members.starts[block + 1]; ++place) {
          if (graph.outgrows_cache() && place + 16 < graph.size()) {
            prefetch_line(&graph.classes.starts[members.values[place + 16]]);
            prefetch_line(graph.classes[members.values[place + 8]].data());
          }
          sheet.add(graph.classes[members.values[place]], std::identity());
        }
        return sheet.finish();
      });
  return coarse;
}

Partition group_twins(const UnitGraph& graph) {
  // Inner edges make a unit prefer a block of its own, so such a unit has no twin.
  const Partition twins = find_twins(
      graph.arcs, [](Tally arc) { return pack_key(arc.key, arc.count); },
      [&](Count unit) { return graph.inner[unit] == 0; });

  std::vector<Totals> totals(twins.blocks);
  for (Count unit = 0; unit < graph.size(); ++unit) {
    totals[twins.block_of[unit]] = totals[twins.block_of[unit]] + graph.totals[unit];
  }
  std::vector<Count> order = Partition::singletons(twins.blocks).block_of;
  std::ranges::stable_sort(order, std::greater(), [&](Count group) {
    const auto [nodes, out, in] = totals[group];
    return std::pair(pack_key(out + in, out), nodes);
  });
  return twins.merged_by(Partition::from_order(order));
}

}  // namespace topoforge
