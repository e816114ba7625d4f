#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "model/attributes/hierarchy.hpp"
#include "model/attributes/learn_values.hpp"
#include "realise/realise.hpp"
#include "topoforge/error.hpp"
#include "topoforge/model.hpp"

namespace topoforge {
namespace {

/// Wide enough that no edited count can make a sum wrap around to the right value.
using Sum = __uint128_t;
using Sides = std::array<Sum, 2>;

void require(bool holds, std::string_view what) {
  if (!holds) throw DataError(fmt::format("the model is damaged or was edited: {}", what));
}

void check_pairs(const std::vector<CountedEdge>& pairs, bool directed, std::string_view name) {
  const auto ends_of = [](const CountedEdge& pair) { return Edge{pair.source, pair.target}; };
  const auto is_proper = [&](const CountedEdge& pair) {
    return pair.count > 0 && canonical(ends_of(pair), directed) == ends_of(pair);
  };
  require(std::ranges::all_of(pairs, is_proper) &&
              std::ranges::adjacent_find(pairs, std::greater_equal(), ends_of) == pairs.end(),
          fmt::format("{} must list distinct pairs in rising order, with counts above 0", name));
}

/// Adds the pair's edge ends to the out- and in-sums of its two classes.
void add_ends(Sides& source, Sides& target, Count count, bool directed) {
  source[0] += count;
  target[1] += count;
  if (directed) return;
  source[1] += count;
  target[0] += count;
}

void check_blocks(const Model& model) {
  Sum nodes = 0;
  for (const Count size : model.block_sizes) nodes += size;
  require(nodes == model.nodes && std::ranges::count(model.block_sizes, 0) == 0,
          "block_sizes must be above 0 and add up to nodes");

  check_pairs(model.block_edges, model.directed, "block_edges");
  Sum edges = 0;
  std::vector<Sides> ends(model.blocks());
  for (const auto [source, target, count] : model.block_edges) {
    require(std::max(source, target) < model.blocks(),
            "block_edges names a block that is not there");
    edges += count;
    add_ends(ends[source], ends[target], count, model.directed);
  }
  require(edges == model.edges, "block_edges must add up to edges");

  const auto runs = model.runs_by_block();
  require(runs.back().data() + runs.back().size() == model.degrees.data() + model.degrees.size(),
          "degrees lists too many nodes");
  for (BlockId block = 0; block < model.blocks(); ++block) {
    Sum size = 0;
    Sides sums{};
    for (const auto [count, out, in] : runs[block]) {
      require(count > 0, "degrees has a run of no nodes");
      size += count;
      sums[0] += Sum{count} * out;
      sums[1] += Sum{count} * in;
    }
    if (size == model.block_sizes[block] && sums == ends[block]) continue;
    require(false, fmt::format("the degrees of block {} do not match its size and edges", block));
  }
}

void check_levels(const Model& model) {
  if (!model.parents) return;
  const std::vector<Count> levels = model.levels();
  require(levels.front() == model.blocks(), "levels must start with the number of blocks");
  for (std::size_t level = 1; level < levels.size(); ++level) {
    const std::set<BlockId> used((*model.parents)[level - 1].begin(),
                                 (*model.parents)[level - 1].end());
    require(!used.empty() && used.size() == levels[level] && *used.rbegin() < levels[level],
            fmt::format("parents must name each block of level {}, and no other", level));
  }
}

/// The runs must give each node of `degrees` its block, and no more edges than it has there.
void check_runs(const Model& model) {
  const std::vector<NodeRun>& runs = model.structure.runs;
  std::size_t next = 0;
  Sum unmatched = 0;
  const auto by_block = model.runs_by_block();
  for (BlockId block = 0; block < model.blocks(); ++block) {
    for (const auto [nodes, out, in] : by_block[block]) {
      for (Sum left = nodes; left > 0;) {
        require(unmatched > 0 || next < runs.size(), "structure.nodes lists too few nodes");
        if (unmatched == 0) unmatched = runs[next++].nodes;
        const NodeRun& run = runs[next - 1];
        require(run.nodes > 0 && run.group < model.structure.groups.size() &&
                    model.structure.groups[run.group].block == block &&
                    (model.directed || Sum{run.two_way} + run.outgoing + run.incoming <= out) &&
                    Sum{run.two_way} + run.outgoing <= out &&
                    Sum{run.two_way} + run.incoming <= in && run.coreness <= run.degree(),
                "structure.nodes does not match the blocks and degrees");
        const Sum both = std::min(left, unmatched);
        left -= both;
        unmatched -= both;
      }
    }
  }
  require(unmatched == 0 && next == runs.size(), "structure.nodes lists too many nodes");
}

void check_links(const Model& model) {
  const Structure& structure = model.structure;
  const std::vector<Group>& groups = structure.groups;
  require(std::ranges::all_of(groups, [](const Group& group) { return group.colour <= 1; }),
          "a group's colour must be 0 or 1");
  check_pairs(structure.two_way_links, false, "structure.two_way_links");
  check_pairs(structure.one_way_links, true, "structure.one_way_links");
  require(model.directed || model.hierarchy || structure.one_way_links.empty(),
          "it is undirected but has one-way links");
  std::vector<std::array<Sum, all_roles.size()>> ends(groups.size());
  std::map<Edge, Sum> block_edges;
  for (const auto [source, target, count] : model.block_edges)
    block_edges[{source, target}] = count;
  const auto add_links = [&](const CountedEdge& pair, Role from, Role to) {
    require(std::max(pair.source, pair.target) < groups.size() &&
                groups[pair.source].part == groups[pair.target].part,
            "its links must join groups of one part");
    ends[pair.source][from] += pair.count;
    ends[pair.target][to] += pair.count;
    Sum& left = block_edges[canonical({groups[pair.source].block, groups[pair.target].block},
                                      model.directed)];
    require(left >= pair.count, "it has more links than block_edges has edges");
    left -= pair.count;
  };
  for (const CountedEdge& pair : structure.two_way_links) add_links(pair, two_way, two_way);
  for (const CountedEdge& pair : structure.one_way_links) add_links(pair, outgoing, incoming);
  for (const NodeRun& run : structure.runs) {
    for (const Role role : all_roles) ends[run.group][role] -= Sum{run.nodes} * run.links(role);
  }
  require(std::ranges::count(ends, decltype(ends)::value_type{}) == std::ssize(ends),
          "its links do not match the degrees of structure.nodes");
}

/// Siblings must be among the two-way links, and only a hierarchy has them, a clique or cycles.
void check_hierarchy(const Model& model) {
  const Structure& structure = model.structure;
  const auto has_proper_marks = [&](const Group& group) {
    return Sum{group.clique} + group.cyclic <= (model.hierarchy ? 1 : 0);
  };
  require(std::ranges::all_of(structure.groups, has_proper_marks) &&
              (model.hierarchy || structure.sibling_links.empty()),
          "structure has cliques, cycles or siblings that do not match attributes.relationship");
  check_pairs(structure.sibling_links, false, "structure.sibling_links");
  std::vector<Sum> ends(structure.groups.size());
  for (const CountedEdge& pair : structure.sibling_links) {
    const auto all = std::ranges::lower_bound(structure.two_way_links, pair);
    require(all != structure.two_way_links.end() && all->source == pair.source &&
                all->target == pair.target,
            "structure.sibling_links must be among the two-way links");
    ends[pair.source] += pair.count;
    ends[pair.target] += pair.count;
  }
  for (const NodeRun& run : structure.runs) {
    require(run.siblings <= run.two_way, "a node has more siblings than two-way links");
    ends[run.group] -= Sum{run.nodes} * run.siblings;
  }
  require(std::ranges::count(ends, 0) == std::ssize(ends),
          "structure.sibling_links does not match the siblings of structure.nodes");
  const auto [unknown_links, mean_cone] = model.hierarchy.value_or(HierarchyFigures());
  require(unknown_links <= peer_links(structure) && mean_cone >= 0 && mean_cone <= model.nodes,
          "attributes.relationship holds a figure that this graph cannot have");
}

/// Each part must have nodes, and counts that its components can share equally.
void check_parts(const Model& model) {
  const Structure& structure = model.structure;
  const std::vector<Group>& groups = structure.groups;
  const std::size_t count = std::size_t{std::ranges::max(groups, {}, &Group::part).part} + 1;
  require(count <= groups.size() &&
              (structure.parts.empty() ||
               (structure.parts.size() == count && structure.parts[0].components == 1)),
          "structure.parts does not match the groups");
  const auto is_shared_equally = [&](Count group, Count total) {
    return structure.parts.empty() ||
           total % std::max<Count>(structure.parts[groups[group].part].components, 1) == 0;
  };
  const auto is_shared_pair = [&](const CountedEdge& pair) {
    return is_shared_equally(pair.source, pair.count);
  };
  std::vector<bool> has_nodes(groups.size());
  for (const NodeRun& run : structure.runs) {
    require(is_shared_equally(run.group, run.nodes), "a part's components must have equal nodes");
    has_nodes[run.group] = true;
  }
  require(std::ranges::count(has_nodes, false) == 0, "each group must have nodes");
  require(std::ranges::all_of(structure.two_way_links, is_shared_pair) &&
              std::ranges::all_of(structure.one_way_links, is_shared_pair) &&
              std::ranges::all_of(structure.sibling_links, is_shared_pair),
          "a part's components must have equal links");
  require(std::ranges::all_of(structure.starting_links,
                              [&](const PartLink& link) { return link.part < count; }),
          "structure.starting_links names a part that is not there");

  Sum components = 0;
  bool are_all_known = true;
  for (const PartCounts& part : split_into_parts(structure)) {
    require(!part.runs.empty(), "each part must have nodes");
    const bool has_levels = part.runs.front().level > 0;
    const auto agrees = [&](const NodeRun& run) { return (run.level > 0) == has_levels; };
    require(std::ranges::all_of(part.runs, agrees) &&
                (model.hierarchy ? has_levels : !has_levels || part.two_way_links.empty()),
            "levels must be given to all nodes of an acyclic part, or to none");
    require(part.starting_links.empty() || is_realisation(Links(part, part.starting_links), part),
            "structure.starting_links does not match the counts");
    components += part.copies;
    are_all_known = are_all_known && part.connectivity != Connectivity::any;
  }
  require(!are_all_known || components == model.components,
          "structure.parts must add up to components");
}

/// That the cells' links also have the structure's counts is checked when they are matched.
void check_cells(const Model& model) {
  const Cells& cells = model.cells;
  if (cells == Cells()) return;
  require(!cells.ends.empty() && cells.ends.front().nodes > 0 && cells.count() <= cells.ends.size(),
          "cells.ends must start with a node, and number the cells from 0");
  std::vector<Sum> ends(cells.count());
  Sum nodes = 0;
  Count in_run = 0;
  for (const CellEnds& row : cells.ends) {
    require(row.ends > 0, "cells.ends has a row without ends");
    nodes += row.nodes;
    if (row.nodes > 0) in_run = row.nodes;
    ends[row.cell] += Sum{in_run} * row.ends;
  }
  const PartCounts largest = std::move(split_into_parts(model.structure).front());
  const std::array limits{largest.sibling_count(), largest.two_way_count(), largest.link_count()};
  std::vector<std::size_t> role_of(ends.size(), no_node);
  auto pair = cells.links.begin();
  Sum links = 0;
  for (std::size_t section = 0; section < limits.size(); ++section) {
    const bool is_one_way = section + 1 == limits.size();
    const auto first = pair;
    for (; pair != cells.links.end() && links < limits[section]; links += pair++->count) {
      for (const auto& [cell, role] :
           {std::pair(pair->source, section), {pair->target, section + is_one_way}}) {
        require(cell < ends.size() && (role_of[cell] == no_node || role_of[cell] == role),
                "cells.links names a cell that is not there, or gives it two roles");
        role_of[cell] = role;
        ends[cell] -= pair->count;
      }
    }
    check_pairs({first, pair}, is_one_way, "cells.links");
    require(links == limits[section], "cells.links does not match the largest component");
  }
  require(std::ranges::count(ends, 0) == std::ssize(ends) && nodes == largest.node_count() &&
              pair == cells.links.end(),
          "cells does not match the largest component");
}

void check_targets(const Model& model) {
  const Targets& targets = model.targets;
  const auto is_proper = [&](const DegreeProfile& profile) {
    return profile.degree > 0 && profile.neighbour_degree >= 1 &&
           profile.neighbour_degree <= model.nodes && profile.triangles >= 0 &&
           profile.triangles <= model.edges;
  };
  // Each comparison with a missing target is false.
  const bool is_out_of_range = std::abs(targets.of("assortativity")) > 1 + 1e-9 ||
                               targets.of("mean_path_length") > model.nodes ||
                               targets.of("clustering") > 1 ||
                               targets.of("mean_path_length") <= 0 || targets.of("closeness") <= 0;
  const auto is_negative = [](const auto& figure) {
    return figure.second < 0 && figure.first != "assortativity";
  };
  require(std::ranges::all_of(targets.by_degree, is_proper) &&
              std::ranges::none_of(targets.figures, is_negative) &&
              std::ranges::is_sorted(targets.by_degree, {}, &DegreeProfile::degree) &&
              !is_out_of_range,
          "targets holds a figure that no graph has");
}

void check_joint_degrees(const Model& model) {
  struct DegreeClass {
    Sides nodes{};
    Sides ends{};
  };
  std::map<Count, DegreeClass> classes;
  for (const NodeRun& run : model.structure.runs) {
    const auto [nodes, out, in] = simple_degrees(run, model.directed);
    classes[out].nodes[0] += nodes;
    classes[in].nodes[1] += nodes;
  }

  check_pairs(model.joint_degrees, model.directed, "joint_degrees");
  Sum edges = 0;
  for (const auto [out, in, count] : model.joint_degrees) {
    DegreeClass& sources = classes[out];
    DegreeClass& targets = classes[in];
    edges += count;
    add_ends(sources.ends, targets.ends, count, model.directed);
    const Sum pairs = sources.nodes[0] * targets.nodes[1];
    require(count <= (!model.directed && out == in ? (pairs - sources.nodes[0]) / 2 : pairs),
            "joint_degrees has more edges than its nodes can hold");
  }
  require(edges <= model.edges, "joint_degrees has more edges than the model");
  for (const auto& [degree, of_degree] : classes) {
    require(of_degree.ends == Sides{of_degree.nodes[0] * degree, of_degree.nodes[1] * degree},
            "joint_degrees does not match the degrees");
  }
}

}  // namespace

void validate(const Model& model) {
  require(model.nodes > 0 && model.edges > 0, "it needs nodes and edges");
  require(model.components > 0 && model.components <= model.nodes,
          "components must be from 1 to nodes");
  require(model.epsilon.value_or(1) > 0, "epsilon must be above 0");
  check_blocks(model);
  check_levels(model);
  check_runs(model);
  check_links(model);
  check_hierarchy(model);
  check_parts(model);
  check_cells(model);
  check_targets(model);
  check_joint_degrees(model);
  validate_link_values(model);
}

}  // namespace topoforge
