// In a METIS file, row i lists the neighbours of node i, so each edge comes twice. The first
// mention is kept. The second is only checked: the hashes of all first mentions must add up to
// those of all second ones, which takes no memory. The same check tells such a file from an edge
// list.

#include <fmt/format.h>

#include <algorithm>

#include "base/random.hpp"
#include "base/sort.hpp"
#include "base/text.hpp"
#include "io/formats/indexed/number_rows.hpp"
#include "io/formats/reader_parts.hpp"
#include "io/formats/readers.hpp"
#include "io/stream/compression.hpp"
#include "io/table/fields.hpp"

namespace topoforge {
namespace {

struct MetisHeader {
  std::size_t line;
  std::size_t nodes;
  std::size_t edges;
  /// The words for a node's size and weights, which come before its neighbours.
  std::size_t node_words;
  /// 2 if a weight follows each neighbour.
  std::size_t edge_words;
};

MetisHeader parse_metis_header(const NumberRow& row) {
  const auto numbers = row.numbers;
  const std::uint32_t flags = numbers.size() > 2 ? numbers[2] : 0;
  if (numbers.size() < 2 || numbers.size() > 4 || flags > 111 || flags / 10 % 10 > 1 ||
      flags % 10 > 1 || row.text.find_first_not_of("0123456789 \t") != std::string::npos) {
    throw LineError("a METIS header must read 'NODES EDGES [FORMAT [WEIGHTS]]'");
  }
  check_size(numbers[0], numbers[1]);
  const std::size_t weights = numbers.size() > 3 ? std::max(numbers[3], 1U) : 1;
  return {row.line, numbers[0], numbers[1], flags / 100 + flags / 10 % 10 * weights,
          1 + flags % 10};
}

class MetisParser {
 public:
  MetisParser(const Input& input, const ReadOptions& options)
      : weights(options, {Owner::edge}), input_(input) {}

  void add(const NumberRow& row) {
    if (!row.numbers.empty() && row.is_blank_or_comment()) return;
    if (!header) {
      if (row.numbers.empty()) return;
      header = parse_metis_header(row);
      reserve_edges(edges, header->edges, input_);
      if (header->edge_words == 2) weight_column_ = weights.column("weight");
    } else if (rows() < header->nodes) {
      add_neighbours(row);
    } else if (!row.numbers.empty()) {
      throw LineError(fmt::format("is a row beyond the {} nodes declared", header->nodes));
    }
  }

  [[nodiscard]] std::size_t rows() const { return rows_.size(); }

  /// Writers differ in whether a loop counts as a whole edge or as half of one.
  [[nodiscard]] bool has_declared_edges() const {
    const std::size_t mentions = edges.size() + second_mentions_;
    return mentions == 2 * header->edges || mentions + loops_ == 2 * header->edges;
  }
  [[nodiscard]] std::size_t second_mentions() const { return second_mentions_; }
  /// Whether a few rows that also read as an edge list are more likely one.
  [[nodiscard]] bool is_doubtful() const {
    return are_pairs_ && (loops_ > 0 || rows() < header->nodes);
  }

  /// The line of the first row that does not list just those earlier nodes that list it, or 0.
  [[nodiscard]] std::size_t first_unmatched_line() const {
    if (rows() == 0 || (rows() == header->nodes && balance_ == 0)) return 0;
    std::vector<std::uint64_t> sums(rows());
    for (const auto [source, target] : edges) {
      if (source != target && target < rows()) sums[target] += hash_of({source, target});
    }
    for (std::size_t node = 0; node < rows(); ++node) {
      if (sums[node] != rows_[node].earlier_sum) return rows_[node].line;
    }
    return 0;
  }

  std::optional<MetisHeader> header;
  Buffer<Edge> edges;
  AttributeReader weights;

 private:
  struct Row {
    std::size_t line;
    std::uint64_t earlier_sum;
  };

  static std::uint64_t hash_of(Edge edge) { return mix_bits(pack_key(edge.source, edge.target)); }

  void add_neighbours(const NumberRow& row) {
    const auto node = static_cast<NodeId>(rows());
    const std::size_t words = row.numbers.size();
    if (words < header->node_words || (words - header->node_words) % header->edge_words != 0) {
      throw LineError(excerpt(row.text) + " lacks a weight that the header declares");
    }
    const std::size_t step = header->edge_words;
    const std::size_t nodes = header->nodes;
    // No branch asks which end comes first, since neighbours may be in any order.
    later_.resize(words);
    std::size_t kept = 0;
    std::size_t loops = 0;
    std::uint64_t earlier_sum = 0;
    std::uint64_t later_sum = 0;
    for (std::size_t word = header->node_words; word < words; word += step) {
      const NodeId other = row.node_at(word, nodes);
      const std::uint64_t hash = hash_of(canonical({node, other}, false));
      earlier_sum += hash & -std::uint64_t{other < node};
      later_sum += hash & -std::uint64_t{other > node};
      later_[kept] = {node, other};
      kept += other >= node;
      loops += other == node;
    }
    if (weight_column_ != AttributeReader::unwanted) add_weights(row, node);
    are_pairs_ = are_pairs_ && words == 2;
    edges.resize(edges.size() + kept);
    std::copy_n(later_.data(), kept, edges.data() + edges.size() - kept);
    second_mentions_ += (words - header->node_words) / step - kept;
    loops_ += loops;
    balance_ += later_sum - earlier_sum;
    rows_.push_back({row.line, earlier_sum});
  }

  void add_weights(const NumberRow& row, NodeId node) {
    FieldSplitter splitter(blanks, false);
    const auto words = splitter.split(row.text);
    std::size_t edge = edges.size();
    for (std::size_t word = header->node_words; word + 1 < words.size(); word += 2) {
      if (row.numbers[word] > node) weights.set(weight_column_, edge++, words[word + 1], row.line);
    }
  }

  const Input& input_;
  AttributeReader::ColumnId weight_column_ = AttributeReader::unwanted;
  bool are_pairs_ = true;
  Buffer<Row> rows_;
  Buffer<Edge> later_;
  std::size_t second_mentions_ = 0;
  std::size_t loops_ = 0;
  std::uint64_t balance_ = 0;
};

}  // namespace

bool is_metis(Input& input, const FileStart& /*start*/) {
  // By chance, the rows of an edge list hardly ever list each other.
  constexpr std::size_t enough_matches = 8;
  const std::string_view name = without_compression_suffix(input.name());
  const bool is_named_so = name.ends_with(".graph") || name.ends_with(".metis");
  const ReadOptions options{.all_attributes = false};
  for (std::size_t size = 1 << 12;; size *= 4) {
    MetisParser parser(input, options);
    bool is_all = false;
    try {
      is_all = peek_number_rows(input, size, [&](const NumberRow& row) { parser.add(row); });
    } catch (const LineError&) {
      // A sound start is still a sign, and the reader will say what is wrong further down.
      return parser.second_mentions() >= enough_matches && parser.first_unmatched_line() == 0;
    }
    if (parser.rows() > 0 && is_named_so) return true;
    if (parser.first_unmatched_line() != 0) return false;
    if (parser.second_mentions() >= enough_matches) return true;
    if (is_all)
      return parser.second_mentions() > 0 && parser.has_declared_edges() && !parser.is_doubtful();
    if (size > (parser.header ? 4 * max_row_length : max_line_length)) return false;
  }
}

LoadedGraph read_metis(Input& input, const ReadOptions& options) {
  MetisParser parser(input, options);
  const std::size_t last_line =
      for_each_number_row(input, [&](const NumberRow& row) { parser.add(row); });
  if (!parser.header) throw DataError(input.name(), last_line, "ends before the header");
  const auto [header_line, nodes, edges, node_words, edge_words] = *parser.header;

  // An editor may have taken away the empty rows of the last nodes, if they have no edges.
  const auto is_past_rows = [&](Edge edge) { return edge.target >= parser.rows(); };
  if (parser.rows() < nodes &&
      (!parser.has_declared_edges() || std::ranges::any_of(parser.edges, is_past_rows))) {
    throw ends_early(input, last_line, parser.rows(), nodes, "nodes");
  }
  if (const std::size_t line = parser.first_unmatched_line(); line != 0) {
    throw DataError(input.name(), line,
                    "the row and those above it disagree; METIS lists each edge at both ends");
  }
  if (!parser.has_declared_edges()) {
    throw DataError(input.name(), header_line,
                    fmt::format("declares {}, but the rows hold {}", counted(edges, "edge"),
                                parser.edges.size()));
  }
  check_isolated_nodes(input, header_line, nodes, edges, options);

  LoadedGraph loaded{.graph = {.edges = std::move(parser.edges)}};
  loaded.edge_attributes =
      std::move(parser.weights).finish(loaded.graph.edges.size(), input.name());
  drop_placeholders(loaded, options);
  direct_both_ways(loaded, options);
  add_numbered_labels(loaded.labels, 1, nodes);
  return loaded;
}

}  // namespace topoforge
