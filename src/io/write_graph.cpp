#include "topoforge/io.hpp"

#include <array>
#include <cstring>

#include "base/parallel.hpp"
#include "io/graph_syntax.hpp"
#include "io/stream/compression.hpp"
#include "io/stream/digits.hpp"

namespace topoforge {
namespace {

/// A short text that is copied as one block of fixed size, without a call or a branch.
class Glue {
 public:
  static constexpr std::size_t room = 32;

  explicit Glue(std::string_view text) : size_(text.copy(bytes_.data(), room)) {}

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
  text.resize(name_room + Glue::room +
              edges.size() *
                  (line.before.size() + line.between.size() + line.after.size() + block_room));
  const Glue before(line.before);
  const Glue between(line.between);
  const Glue after(line.after);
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

/// Writes `put(text, begin, end)` for consecutive ranges of `count` items.
void write_pieces(Output& output, std::size_t count,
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
    compress(text, output.compression());
  };
  run_pipeline(
      {.slots = pieces.size(),
       .start =
           [&](std::size_t slot) { return (pieces[slot].begin = piece_size * started++) < count; },
       .work = format,
       .finish = [&](std::size_t slot) { output.write_compressed(pieces[slot].text); }});
}

}  // namespace

std::vector<std::string> write_graph(Output& output, const EdgeList& graph,
                                     const WriteOptions& options) {
  const GraphSyntax syntax = syntax_of(graph, options);
  output.write(syntax.head);
  write_pieces(output, syntax.add_node ? graph.node_count : 0,
               [&](Buffer<char>& text, std::size_t begin, std::size_t end) {
                 std::string nodes;
                 for (auto node = static_cast<NodeId>(begin); node < end; ++node) {
                   syntax.add_node(syntax, node, nodes);
                 }
                 text.assign(nodes.begin(), nodes.end());
               });
  write_pieces(output, graph.edges.size(),
               [&](Buffer<char>& text, std::size_t begin, std::size_t end) {
                 put_edges(text, std::span(graph.edges).subspan(begin, end - begin), syntax);
               });
  if (!syntax.tail.empty()) output.write(syntax.tail);
  return syntax.losses;
}

}  // namespace topoforge
