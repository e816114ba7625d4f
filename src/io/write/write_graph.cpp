// Every format is written the same way, from its GraphSyntax: nodes and edges are cut into pieces,
// which threads spell out and compress, and which are written in order.

#include "topoforge/io.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/format_table.hpp"
#include "io/stream/compression.hpp"
#include "io/stream/digits.hpp"
#include "io/write/link_values.hpp"

namespace topoforge {
namespace {

/// The text around an edge's ends. It is copied as one block of fixed size, without a call or a
/// branch.
class ShortText {
 public:
  static constexpr std::size_t room = 32;

  explicit ShortText(std::string_view text) : size_(text.copy(bytes_.data(), room)) {}

  char* put(char* cursor) const {
    std::memcpy(cursor, bytes_.data(), room);
    return cursor + size_;
  }

 private:
  std::array<char, room> bytes_{};
  std::size_t size_;
};

/// `name_room` is what `put_name` needs for all the ends.
template <class PutName>
void put_edges(Buffer<char>& text, std::span<const Edge> edges, const GraphSyntax& syntax,
               std::size_t name_room, const PutName& put_name) {
  const auto& line = syntax.edge;
  const std::size_t block_room =
      syntax.edge_blocks.empty() ? 0 : 2 * (line.between.size() + longest_number);
  text.resize(name_room + ShortText::room +
              edges.size() *
                  (line.before.size() + line.between.size() + line.after.size() + block_room));
  const ShortText before(line.before);
  const ShortText between(line.between);
  const ShortText after(line.after);
  const std::span<const BlockId> blocks = syntax.edge_blocks;
  char* cursor = text.data();
  for (const auto [source, target] : edges) {
    cursor = put_name(before.put(cursor), source);
    cursor = put_name(between.put(cursor), target);
    if (!blocks.empty()) {
      cursor = put_number(between.put(cursor), blocks[source]);
      cursor = put_number(between.put(cursor), blocks[target]);
    }
    cursor = after.put(cursor);
  }
  text.resize(static_cast<std::size_t>(cursor - text.data()));
}

void put_edges(Buffer<char>& text, std::span<const Edge> edges, const GraphSyntax& syntax) {
  const Labels& names = syntax.names;
  if (names.size() == 0) {
    return put_edges(text, edges, syntax, 2 * longest_number * edges.size(),
                     [](char* cursor, NodeId node) { return put_number(cursor, node); });
  }
  std::size_t room = 0;
  for (const auto [source, target] : edges) {
    room += names[source].size() + names[target].size();
    prefetch_line(names[target].data());
  }
  put_edges(text, edges, syntax, room,
            [&](char* cursor, NodeId node) { return std::ranges::copy(names[node], cursor).out; });
}

/// The general way, for an edge that has values. An undirected edge between a customer and its
/// provider is turned round, so that the provider comes first.
void append_edge(std::string& text, const EdgeList& graph, Count index, const GraphSyntax& syntax) {
  const bool is_turned =
      !graph.directed && std::ranges::any_of(syntax.edge_values, [&](const ValueSyntax& value) {
        return value.attribute->type == AttributeType::relationship &&
               value.attribute->numbers[index] == static_cast<int>(Relationship::customer);
      });
  // A name is two cache misses away. Fetching a batch at once lets the misses overlap.
  constexpr std::size_t batch = 64;
  if (index % batch == 0 && syntax.names.size() > 0) {
    for (std::size_t next = index; next < std::min(index + batch, graph.edges.size()); ++next) {
      prefetch_line(syntax.names[graph.edges[next].target].data());
    }
  }
  Edge edge = graph.edges[index];
  if (is_turned) std::swap(edge.source, edge.target);
  syntax.append_name(text.append(syntax.edge.before), edge.source);
  syntax.append_name(text.append(syntax.edge.between), edge.target);
  for (const NodeId node : {edge.source, edge.target}) {
    if (!syntax.edge_blocks.empty())
      text.append(syntax.edge.between).append(std::to_string(syntax.edge_blocks[node]));
  }
  append_values(text.append(syntax.edge.before_values), syntax.edge_values, index, edge, is_turned);
  text += syntax.edge.after;
}

/// Throws the fault of any attribute that is written, and names the others in a loss.
void check_attributes(const WriteOptions& options, GraphSyntax& syntax) {
  std::vector<std::string> lost;
  if (options.are_blocks_wanted && !syntax.holds_blocks) lost.emplace_back("'block'");
  for (const auto attributes : {options.node_attributes, options.edge_attributes}) {
    for (const Attribute& attribute : attributes) {
      if (std::ranges::count(syntax.node_values, &attribute, &ValueSyntax::attribute) +
              std::ranges::count(syntax.edge_values, &attribute, &ValueSyntax::attribute) +
              std::ranges::count(syntax.derived, attribute.name, &Attribute::name) ==
          0) {
        lost.push_back(excerpt(attribute.name));
      } else if (!attribute.fault.empty()) {
        throw DataError(attribute.fault + "; correct it, or give --no-attributes");
      }
    }
  }
  if (!lost.empty()) {
    syntax.losses.push_back(fmt::format("{} has no place for the attribute{} {}", options.format,
                                        lost.size() > 1 ? "s" : "", fmt::join(lost, ", ")));
  }
}

/// Writes `put(text, begin, end)` for consecutive ranges of `count` items.
void write_pieces(Output& output, std::size_t count, const GraphSyntax& syntax,
                  const std::function<void(Buffer<char>&, std::size_t, std::size_t)>& put) {
  constexpr std::size_t piece_size = 1 << 15;
  struct Piece {
    std::size_t begin;
    Buffer<char> text;
  };
  std::vector<Piece> pieces(count > piece_size ? 2 * thread_count() : 1);
  std::size_t started = 0;
  const auto format = [&](std::size_t slot) {
    auto& [begin, text] = pieces[slot];
    put(text, begin, std::min(begin + piece_size, count));
    if (begin == 0 && syntax.has_commas) text.erase(text.begin());
    compress(text, output.compression());
  };
  run_pipeline(
      {.slots = pieces.size(),
       .start =
           [&](std::size_t slot) { return (pieces[slot].begin = piece_size * started++) < count; },
       .work = format,
       .finish = [&](std::size_t slot) { output.write_compressed(pieces[slot].text); }});
}

/// The edge attributes, with a latency or capacity on every link if the options have a default.
Attributes with_defaults(const EdgeList& graph, const WriteOptions& options,
                         std::vector<std::string>& losses) {
  Attributes columns(options.edge_attributes.begin(), options.edge_attributes.end());
  const auto put = [&](Attribute column) {
    const auto former = std::ranges::find(columns, column.name, &Attribute::name);
    (former == columns.end() ? columns.emplace_back() : *former) = std::move(column);
  };
  if (!std::isnan(options.latency_ms)) put(latency_column(graph, options, losses));
  if (!std::isnan(options.capacity_mbps)) put(capacity_column(graph, options));
  return columns;
}

std::vector<std::string> write_in_format(Output& output, const EdgeList& graph,
                                         const WriteOptions& options) {
  GraphSyntax syntax = output_format(options.format).syntax(graph, options);
  if (syntax.keeps_attributes) check_attributes(options, syntax);
  const auto write_items = [&](std::size_t count, const auto& append_item) {
    write_pieces(output, count, syntax,
                 [&](Buffer<char>& text, std::size_t begin, std::size_t end) {
                   std::string items;
                   items.reserve(text.size());
                   for (auto item = static_cast<Count>(begin); item < end; ++item)
                     append_item(items, item);
                   text.resize(items.size());
                   items.copy(text.data(), items.size());
                 });
  };
  output.write(syntax.head);
  write_items(syntax.add_node ? graph.node_count : 0,
              [&](std::string& text, NodeId node) { syntax.add_node(syntax, node, text); });
  if (!syntax.middle.empty()) output.write(syntax.middle);
  if (!syntax.sections.empty()) {
    for (const GraphSyntax::Section& section : syntax.sections) {
      write_items(section.items,
                  [&](std::string& text, Count item) { section.add_item(syntax, item, text); });
    }
  } else if (syntax.edge_values.empty()) {
    write_pieces(output, graph.edges.size(), syntax,
                 [&](Buffer<char>& text, std::size_t begin, std::size_t end) {
                   put_edges(text, std::span(graph.edges).subspan(begin, end - begin), syntax);
                 });
  } else {
    write_items(graph.edges.size(),
                [&](std::string& text, Count edge) { append_edge(text, graph, edge, syntax); });
  }
  if (!syntax.tail.empty()) output.write(syntax.tail);
  return syntax.losses;
}

}  // namespace

WriteOptions write_options_for(const LoadedGraph& loaded, std::string_view format) {
  return {.format = std::string(format),
          .labels = &loaded.labels,
          .labels_are_numbers = loaded.is_numbered,
          .blocks = loaded.blocks,
          .are_blocks_wanted = !loaded.blocks.empty(),
          .node_attributes = loaded.node_attributes,
          .edge_attributes = loaded.edge_attributes};
}

std::vector<std::string> write_graph(Output& output, const EdgeList& graph,
                                     const WriteOptions& options) {
  if (std::isnan(options.latency_ms) && std::isnan(options.capacity_mbps))
    return write_in_format(output, graph, options);
  std::vector<std::string> losses;
  const Attributes columns = with_defaults(graph, options, losses);
  WriteOptions filled = options;
  filled.edge_attributes = columns;
  std::ranges::move(write_in_format(output, graph, filled), std::back_inserter(losses));
  return losses;
}

}  // namespace topoforge
