#include "topoforge/io/edge_list_writer.hpp"

#include <bit>
#include <cstring>

#include "topoforge/base/parallel.hpp"
#include "topoforge/io/edge_list_header.hpp"
#include "topoforge/io/fields.hpp"

namespace topoforge {
namespace {

constexpr std::size_t edges_per_piece = 1 << 15;
constexpr NodeId eight_digit_limit = 100'000'000;

/// The eight decimal digits of a number as the bytes of a word, the first digit lowest.
constexpr std::uint64_t digits_of(NodeId number) {
  const std::uint64_t fours = number / 10000 | std::uint64_t{number % 10000} << 32;
  const std::uint64_t high_twos = (fours * 10486 >> 20) & 0x0000007f0000007f;
  const std::uint64_t twos = high_twos | (fours - 100 * high_twos) << 16;
  const std::uint64_t tens = (twos * 103 >> 10) & 0x000f000f000f000f;
  return tens | (twos - 10 * tens) << 8;
}

char* put_digits(char* cursor, std::uint64_t digits, int leading_zeros) {
  const std::uint64_t text = (digits | 0x3030303030303030) >> 8 * leading_zeros;
  std::memcpy(cursor, &text, sizeof text);
  return cursor + 8 - leading_zeros;
}

/// Writing numbers is most of the time that a large sample takes, and std::to_chars is several
/// times slower than this, which has no branch on the length.
char* put_number(char* cursor, NodeId number) {
  if (number >= eight_digit_limit) [[unlikely]] {
    const NodeId high = number / eight_digit_limit;
    cursor = put_digits(cursor, digits_of(high), high < 10 ? 7 : 6);
    return put_digits(cursor, digits_of(number % eight_digit_limit), 0);
  }
  const std::uint64_t digits = digits_of(number);
  return put_digits(cursor, digits, std::countr_zero(digits | std::uint64_t{1} << 56) / 8);
}

template <class Put>
void put_edges(Buffer<char>& text, std::size_t room, std::span<const Edge> edges, const Put& put) {
  text.resize(room);
  char* cursor = text.data();
  for (const Edge edge : edges) {
    cursor = put(cursor, edge.source);
    *cursor++ = ' ';
    cursor = put(cursor, edge.target);
    *cursor++ = '\n';
  }
  text.resize(static_cast<std::size_t>(cursor - text.data()));
}

void put_numbered_edges(Buffer<char>& text, std::span<const Edge> edges) {
  constexpr std::size_t longest_line = 22;
  put_edges(text, longest_line * edges.size(), edges,
            [](char* cursor, NodeId node) { return put_number(cursor, node); });
}

void put_labelled_edges(Buffer<char>& text, std::span<const Edge> edges, const Labels& fields) {
  std::size_t room = 0;
  for (const Edge edge : edges) room += fields[edge.source].size() + fields[edge.target].size() + 2;
  put_edges(text, room, edges,
            [&](char* cursor, NodeId node) { return std::ranges::copy(fields[node], cursor).out; });
}

std::string isolated_node_lines(const EdgeList& graph, const Labels& fields) {
  const Degrees degrees = count_degrees(graph);
  std::string lines;
  for (NodeId node = 0; node < graph.node_count; ++node) {
    if (degrees.out[node] > 0 || degrees.in[node] > 0) continue;
    lines.append(isolated_node_mark).append(fields[node]).append("\n");
  }
  return lines;
}

}  // namespace

void write_edge_list(Output& output, const EdgeList& graph, const WriteOptions& options) {
  std::string header = format_header({graph.directed, graph.node_count, graph.edges.size(),
                                      options.labels == nullptr || options.labels_are_numbers});
  if (!options.origin.empty()) header += "# " + options.origin + "\n";
  Labels fields;
  if (options.labels != nullptr) {
    for (NodeId node = 0; node < graph.node_count; ++node) {
      fields.add(label_field((*options.labels)[node]));
    }
    header += isolated_node_lines(graph, fields);
  }
  output.write(header);

  struct Piece {
    std::span<const Edge> edges;
    Buffer<char> text;
  };
  std::span<const Edge> left = graph.edges;
  std::vector<Piece> pieces(left.size() > edges_per_piece ? 2 * thread_count() : 1);
  const auto take_edges = [&](std::size_t slot) {
    pieces[slot].edges = left.first(std::min(left.size(), edges_per_piece));
    left = left.subspan(pieces[slot].edges.size());
    return !pieces[slot].edges.empty();
  };
  const auto format = [&](std::size_t slot) {
    auto& [edges, text] = pieces[slot];
    if (options.labels != nullptr) {
      put_labelled_edges(text, edges, fields);
    } else {
      put_numbered_edges(text, edges);
    }
    compress(text, output.compression());
  };
  run_pipeline({.slots = pieces.size(),
                .start = take_edges,
                .work = format,
                .finish = [&](std::size_t slot) { output.write_compressed(pieces[slot].text); }});
}

}  // namespace topoforge
