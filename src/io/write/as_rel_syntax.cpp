// CAIDA's AS relationships, as BGP simulators read them: `provider|customer|-1`, `peer|peer|0` and
// `sibling|sibling|2`. The second serial adds a field that says where the link was seen.

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "graph/places.hpp"
#include "io/write/graph_syntax.hpp"
#include "io/write/link_values.hpp"
#include "measure/policy/hierarchy.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

/// Counts through the public AS numbers. It passes over 0, AS_TRANS (23456), and the documentation,
/// private and reserved numbers from 64496 to 131071.
std::uint64_t public_as_number(std::uint64_t index) {
  std::uint64_t number = index + 1;
  if (number >= 23456) ++number;
  return number >= 64496 ? number + (131072 - 64496) : number;
}

/// The numbers that the labels spell after `prefix`. Empty unless all are 32-bit numbers from
/// `least`, in a spelling that keeps different labels different.
std::vector<std::uint64_t> numbers_in(const Labels& labels, std::string_view prefix,
                                      std::uint64_t least) {
  std::vector<std::uint64_t> numbers;
  for (NodeId node = 0; node < labels.size(); ++node) {
    if (!labels[node].starts_with(prefix)) return {};
    const std::string_view digits = labels[node].substr(prefix.size());
    const auto number = parse_unsigned(digits);
    if (!number || *number < least || *number >> 32 != 0 || (digits[0] == '0' && digits != "0"))
      return {};
    numbers.push_back(*number);
  }
  return numbers;
}

Labels as_numbers(NodeId nodes, const WriteOptions& options, std::vector<std::string>& losses) {
  std::vector<std::uint64_t> numbers;
  if (options.labels != nullptr) {
    numbers = numbers_in(*options.labels, "", options.labels_are_numbers ? 0 : 1);
    if (numbers.empty()) numbers = numbers_in(*options.labels, "AS", 1);
  }
  const bool are_real = !options.is_numbered() && numbers.size() == nodes;
  if (!are_real && !options.is_numbered())
    losses.emplace_back("not all labels are AS numbers, so the ASes are numbered from 1");
  Labels names;
  for (NodeId node = 0; node < nodes; ++node) {
    const std::uint64_t own = numbers.empty() ? node : numbers[node];
    names.add(fmt::format_int(are_real ? own : public_as_number(own)).c_str());
  }
  return names;
}

/// Simulators fail on this comment if it is empty, or names an AS that has no link.
std::string clique_comment(const Hierarchy& hierarchy, const Labels& names) {
  std::vector<NodeId> clique = top_clique(hierarchy);
  std::erase_if(clique, [&](NodeId node) {
    return hierarchy.customers().size_of(node) + hierarchy.peers().size_of(node) == 0;
  });
  std::ranges::sort(clique, {}, [&](NodeId node) { return parse_unsigned(names[node]); });
  std::string members;
  for (const NodeId node : clique) members.append(" ").append(names[node]);
  return clique.empty() ? "" : "# input clique:" + members + "\n";
}

/// `seen_in` if a link has one that is a plain word or list. Samples have none.
std::string_view fourth_field(const LoadedGraph& links, Count link) {
  const std::string_view text =
      links.edge_attributes.size() > 1 ? links.edge_attributes[1].texts[link] : "";
  const auto is_plain = [](unsigned char byte) { return std::isalpha(byte) != 0 || byte == ','; };
  return !text.empty() && std::ranges::all_of(text, is_plain) ? text : "bgp";
}

GraphSyntax relationship_syntax(const EdgeList& graph, const WriteOptions& options,
                                bool has_four_fields) {
  GraphSyntax syntax{.keeps_attributes = false};
  Attributes columns{{"relationship", AttributeType::relationship, MergeRule::must_agree}};
  columns[0].numbers.assign(graph.edges.size(), undefined);
  std::ranges::copy(numbers_of(options.edge_attributes, "relationship"),
                    columns[0].numbers.begin());
  if (const Attribute* seen = find_attribute(options.edge_attributes, "seen_in"))
    columns.push_back(*seen);
  const auto links = std::make_shared<LoadedGraph>(
      simple_links(graph, options, std::move(columns), syntax.losses));
  const std::span<const double> kinds = numbers_of(links->edge_attributes, "relationship");
  if (const std::size_t missing = count_missing(links->edge_attributes[0]); missing > 0) {
    throw DataError(fmt::format("there is no relationship for {} of {}, and {} needs one", missing,
                                counted(links->graph.edges.size(), "link"), options.format));
  }
  const Hierarchy hierarchy(links->graph, kinds);
  if (const Count count = count_on_provider_cycles(hierarchy); count > 0) {
    syntax.losses.push_back(
        fmt::format("{} ASes lie on provider cycles, on which BGP simulators may fail", count));
  }
  note_isolated_nodes(links->graph, options.format, syntax);
  syntax.names = as_numbers(graph.node_count, options, syntax.losses);
  syntax.head = origin_comment(options, "#") + clique_comment(hierarchy, syntax.names);
  const auto add_link = [=](const GraphSyntax& own, Count link, std::string& text) {
    auto [source, target] = links->graph.edges[link];
    const auto kind = static_cast<Relationship>(kinds[link]);
    if (kind == Relationship::customer) std::swap(source, target);
    text.append(own.names[source]).append("|").append(own.names[target]);
    text += kind == Relationship::peer ? "|0" : kind == Relationship::sibling ? "|2" : "|-1";
    if (has_four_fields) text.append("|").append(fourth_field(*links, link));
    text += '\n';
  };
  syntax.sections = {{links->graph.edges.size(), add_link}};
  return syntax;
}

}  // namespace

GraphSyntax as_rel_syntax(const EdgeList& graph, const WriteOptions& options) {
  return relationship_syntax(graph, options, false);
}

GraphSyntax as_rel2_syntax(const EdgeList& graph, const WriteOptions& options) {
  return relationship_syntax(graph, options, true);
}

}  // namespace topoforge
