#pragma once

#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include "topoforge/attributes.hpp"
#include "topoforge/geography.hpp"
#include "topoforge/graph.hpp"
#include "topoforge/input.hpp"
#include "topoforge/link_values.hpp"

namespace topoforge {

/// A node's weight within its block is 1 in the SBM and its degree in the DCBM.
enum class ModelKind { sbm, dcbm };

inline constexpr Names<ModelKind, 2> model_kind_names{
    {{"dcbm", ModelKind::dcbm}, {"sbm", ModelKind::sbm}}};

/// The size of a set of nodes. An undirected graph has all its edge ends in `out`.
struct Totals {
  Count nodes = 0;
  Count out = 0;
  Count in = 0;

  [[nodiscard]] double ends() const { return static_cast<double>(out) + in; }
  [[nodiscard]] double mean_degree() const { return ends() / nodes; }

  auto operator<=>(const Totals&) const = default;
  Totals operator+(const Totals& other) const {
    return {nodes + other.nodes, out + other.out, in + other.in};
  }
  Totals operator-(const Totals& other) const {
    return {nodes - other.nodes, out - other.out, in - other.in};
  }
};

/// The ways in which a node can be on a link: on a two-way one, or at either end of a one-way one.
/// Only swaps have use for the last three: ends without direction that must keep among themselves.
enum Role : Count { two_way, outgoing, incoming, sibling_end, provider_end, customer_end };
inline constexpr std::array all_roles{two_way, outgoing, incoming};

/// Components that are alike in all counts. Part 0 is the largest component alone.
struct Part {
  /// 0 if the part is one or more components of unknown sizes, as in format version 1.
  Count components = 0;
  /// 1 if each is strongly connected and has one-way links, and otherwise 0.
  Count strong = 0;

  bool operator==(const Part&) const = default;
};

/// A link in one component of a part, whose nodes are numbered from 0 in the model's order.
struct PartLink {
  Count part;
  NodeId source;
  NodeId target;

  auto operator<=>(const PartLink&) const = default;
};

/// The nodes of a block that samples must not mix with the block's others.
struct Group {
  BlockId block;
  Count part;
  /// In a directed graph, 1 if its nodes are reached from the busiest node, plus 2 if they reach
  /// it.
  Count bow_tie;
  /// 0 or 1 in a bipartite component, and otherwise 0.
  Count colour;
  /// In a hierarchy: 1 for the clique of peers at the top, and 1 for nodes on provider cycles.
  Count clique;
  Count cyclic;

  auto operator<=>(const Group&) const = default;
};

/// Consecutive nodes that are alike in all that is kept.
struct NodeRun {
  Count nodes;
  Count group;
  Count two_way;
  Count outgoing;
  Count incoming;
  /// Both are 0 outside the largest component, and everywhere if they were not kept.
  Count coreness;
  Count layer;
  /// Arcs must run to a higher level, which keeps an acyclic component so. 0 sets no rule.
  Count level;
  /// How many of its two-way links lead to siblings.
  Count siblings;

  [[nodiscard]] Count links(Role role) const {
    return std::array{two_way, outgoing, incoming}[role];
  }
  [[nodiscard]] Count degree() const { return two_way + outgoing + incoming; }
  bool operator==(const NodeRun&) const = default;
};

/// Means over the largest component's nodes of one degree, without direction.
struct DegreeProfile {
  Count degree;
  double neighbour_degree;
  double triangles;

  bool operator==(const DegreeProfile&) const = default;
};

/// The figures of the largest component that faithful samples are steered to. Any may be missing,
/// and samples are then left free in it.
struct Targets {
  /// By their names in figure_table(), which says which figures are stored.
  std::map<std::string, double, std::less<>> figures;
  /// By rising degree.
  std::vector<DegreeProfile> by_degree;

  /// The figure's target, or `undefined`.
  [[nodiscard]] double of(std::string_view name) const {
    const auto found = figures.find(name);
    return found == figures.end() ? undefined : found->second;
  }
  bool operator==(const Targets&) const = default;
};

/// The counts that exact and faithful samples keep. They are of the simple graph's links: a link is
/// an undirected edge, two opposite arcs (both are two-way), or a single arc (one-way). In a
/// hierarchy the one-way links run from provider to customer, and all others are two-way.
struct Structure {
  /// Empty in format version 1, where only part 0 is known to be one component.
  std::vector<Part> parts;
  /// In rising order.
  std::vector<Group> groups;
  /// In the order of the model's nodes.
  std::vector<NodeRun> runs;
  /// Links by the groups at their ends, in canonical order.
  std::vector<CountedEdge> two_way_links;
  std::vector<CountedEdge> one_way_links;
  /// Those of the two-way links that join siblings.
  std::vector<CountedEdge> sibling_links;
  /// A randomised graph for each of the rare parts for which none can be constructed from the
  /// counts. By part, and with siblings first, then its other two-way links.
  std::vector<PartLink> starting_links;

  bool operator==(const Structure&) const = default;
};

/// The link ends that each of some consecutive nodes has in one cell.
struct CellEnds {
  /// 0 stands for the same nodes as in the row before.
  Count nodes;
  Count cell;
  Count ends;

  bool operator==(const CellEnds&) const = default;
};

/// Finer counts of the largest component, which faithful samples start from. A cell is a set of
/// link ends that are alike in their node's group and region, and in what they lead to.
struct Cells {
  /// For the component's nodes in the model's order. Empty if the model has no cells.
  std::vector<CellEnds> ends;
  /// The links between each two cells: of siblings, then the other two-way and the one-way ones.
  std::vector<CountedEdge> links;

  [[nodiscard]] Count count() const;
  bool operator==(const Cells&) const = default;
};

/// What is kept of the relationships of an undirected graph, beside its Structure.
struct HierarchyFigures {
  /// The links without a relationship, which count as links between peers.
  Count unknown_links = 0;
  /// The mean size of a customer cone in the largest component, or 0 to leave it free.
  double mean_cone = 0;

  bool operator==(const HierarchyFigures&) const = default;
};

/// Consecutive nodes with equal degrees. An undirected graph has its degree in both.
struct DegreeRun {
  Count nodes;
  Count out;
  Count in;

  bool operator==(const DegreeRun&) const = default;
};

/// The degrees of the nodes that the runs stand for.
Degrees expand_runs(std::span<const DegreeRun> runs);

/// For each level of a nested model but the top, from the lowest, the parent of each of its blocks.
/// Each parent has a child, and the top level is a single block.
using Parents = std::vector<std::vector<BlockId>>;

/// What is kept of a graph. It has no labels, but unless it is private it is as confidential as the
/// graph. Its nodes are numbered block by block, and within a block by falling degree.
/// docs/model.md describes each member.
struct Model {
  ModelKind kind = ModelKind::dcbm;
  bool directed = false;
  NodeId nodes = 0;
  Count edges = 0;
  Count components = 0;
  std::vector<Count> block_sizes;
  /// Only in a nested model, whose lowest level the other members describe.
  std::optional<Parents> parents;
  /// The edges between each two blocks that have any, in canonical order.
  std::vector<CountedEdge> block_edges;
  /// No run reaches over two blocks.
  std::vector<DegreeRun> degrees;
  /// The simple graph's edges by the out-degree of their source and the in-degree of their target.
  std::vector<CountedEdge> joint_degrees;
  Structure structure;
  Cells cells;
  Targets targets;
  /// A hash of the largest component that does not depend on how its nodes are numbered. Faithful
  /// samples have another.
  std::optional<std::uint64_t> shape;
  std::optional<HierarchyFigures> hierarchy;
  /// In the order of learned_link_attributes.
  std::vector<LinkValues> link_values;
  /// What a private fit spent. Its other numbers are those of a stand-in for the graph.
  std::optional<double> epsilon;
  std::optional<Geography> geography;
  double log_likelihood = 0;
  double description_length = 0;
  /// The members of the model's file that this release does not know, such as "targets.girth".
  std::vector<std::string> ignored;

  bool operator==(const Model&) const = default;

  [[nodiscard]] BlockId blocks() const { return static_cast<BlockId>(block_sizes.size()); }
  /// The number of blocks at each level, from the lowest. Empty if the model is flat.
  [[nodiscard]] std::vector<Count> levels() const;
  /// The block of each node.
  [[nodiscard]] std::vector<BlockId> node_blocks() const;
  /// The nodes and edge ends of each block.
  [[nodiscard]] std::vector<Totals> block_totals() const;
  /// The runs of `degrees` that make up each block.
  [[nodiscard]] std::vector<std::span<const DegreeRun>> runs_by_block() const;
  /// The attributes that samples have.
  [[nodiscard]] std::vector<std::string_view> attribute_names() const;
};

struct FittedModel {
  Model model;
  /// For each node of the graph, its number in the model and so in samples.
  std::vector<NodeId> id_of;
  /// What the description length would be with a single block.
  double one_block_description_length = 0;
};

/// Counts up a graph under a partition, and makes sure that the model gives a sample. O(m log m).
FittedModel build_model(const EdgeList& graph, const Partition& partition, ModelKind kind);

/// Also learns the attributes that models have a place for. Their bad values count as missing.
FittedModel build_model(const LoadedGraph& loaded, const Partition& partition, ModelKind kind);

/// Puts levels above the model's blocks, and gives it the description length of the nested model.
/// A top level is added if the parents do not end in one.
void nest_model(Model& model, Parents parents);

/// Throws a DataError unless all counts agree with each other, as those of a graph do.
void validate(const Model& model);

/// The model file, with a line for each member. docs/model.md describes it.
std::string format_model(const Model& model);

/// Reads and validates a model file of any version so far. Throws a DataError that names the file
/// and the cause.
Model read_model(Input& input);

}  // namespace topoforge
