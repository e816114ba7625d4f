#include "io/table/node_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/random.hpp"
#include "base/text.hpp"
#include "graph/label_index.hpp"
#include "io/stream/lines.hpp"
#include "io/table/fields.hpp"
#include "io/table/layout.hpp"
#include "model/levels.hpp"

namespace topoforge {
namespace {

using Fields = std::span<const std::string_view>;

/// Calls `visit` with the values of the named columns in each row. A header row gives their
/// places; without one they come first, in the order given. `with_levels` adds the header's levels.
void for_each_row(Input& input, std::vector<std::string> names, bool with_levels,
                  const std::function<void(Fields)>& visit) {
  ReadOptions options;
  options.columns = {names[0], names[1]};
  TableLayout layout;
  try {
    layout = detect_layout(input, options);
  } catch (const MissingColumns&) {
    options.columns = {"1", "2"};
    layout = detect_layout(input, options);
  }

  // A header that is only guessed may be a node's row. If it is not, it names no node of the graph.
  if (layout.is_header_guessed) layout.lines_to_skip = layout.header_line - 1;

  FieldSplitter splitter(layout.delimiter);
  const std::vector<std::string>& header = layout.headings;
  for (std::size_t level = 1; with_levels; ++level) {
    if (std::ranges::count(header, level_name(level), lower_case) == 0) break;
    names.push_back(level_name(level));
  }
  std::vector<std::size_t> columns(names.size());
  std::iota(columns.begin(), columns.end(), 0);
  for (std::size_t index = 0; index < names.size(); ++index) {
    const auto place = std::ranges::find(header, names[index], lower_case);
    if (place != header.end()) columns[index] = static_cast<std::size_t>(place - header.begin());
  }

  std::vector<std::string_view> values(names.size());
  for_each_line(input, [&](std::string_view line, std::size_t number) {
    if (number <= layout.lines_to_skip || holds_no_data(line)) return;
    const Fields fields = splitter.split(line);
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (columns[index] >= fields.size() || fields[columns[index]].empty()) {
        throw LineError(fmt::format("{} has no {} column", excerpt(line), names[index]));
      }
      values[index] = fields[columns[index]];
    }
    visit(values);
  });
}

/// Each name's place in the sorted order, in which shorter numbers come before longer ones.
std::vector<BlockId> rank_names(const Labels& names) {
  std::vector<NodeId> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](NodeId name) {
    return std::pair(parse_unsigned(names[name]).value_or(UINT64_MAX), names[name]);
  });
  std::vector<BlockId> rank(names.size());
  for (BlockId place = 0; place < order.size(); ++place) rank[order[place]] = place;
  return rank;
}

/// The blocks that rows name at each level, and their parents.
class NamedLevels {
 public:
  /// Takes a block's name and those of its ancestors. Returns its number in the order of the rows.
  BlockId add(Fields names) {
    names_.resize(names.size());
    parents_.resize(names.size() - 1);
    const BlockId block = names_.front().resolve(names.front());
    for (BlockId level = 0, child = block; level < parents_.size(); ++level) {
      const BlockId parent = names_[level + 1].resolve(names[level + 1]);
      if (child == parents_[level].size()) parents_[level].push_back(parent);
      if (parents_[level][child] != parent) {
        throw LineError(fmt::format("{} {} is put in a second block of {}",
                                    level == 0 ? "block" : level_name(level), excerpt(names[level]),
                                    level_name(level + 1)));
      }
      child = parent;
    }
    return block;
  }

  /// Numbers the table's blocks by their names, and gives it their parents.
  void finish(PartitionTable& table) const {
    if (names_.empty()) return;
    std::vector<BlockId> rank = rank_names(names_.front().labels());
    for (BlockId& block : table.block_of) block = rank[block];
    for (std::size_t level = 0; level < parents_.size(); ++level) {
      const std::vector<BlockId> child_rank =
          std::exchange(rank, rank_names(names_[level + 1].labels()));
      std::vector<BlockId>& parent_of = table.parents.emplace_back(child_rank.size());
      for (BlockId child = 0; child < child_rank.size(); ++child)
        parent_of[child_rank[child]] = rank[parents_[level][child]];
    }
  }

 private:
  std::vector<LabelIndex> names_;
  Parents parents_;
};

/// A hash of the counts that models of every format version hold. Stored files carry it, so it must
/// never change. It is a number of at most nine digits, which spreadsheets and readers of numeric
/// tables keep as it is.
std::string fingerprint_of(const Model& model) {
  Seed hash = model.directed ? 1 : 0;
  const auto add = [&](std::initializer_list<Count> counts) {
    for (const Count count : counts) hash = derive_seed(hash, count);
  };
  for (const Count size : model.block_sizes) add({size});
  for (const auto [source, target, count] : model.block_edges) add({source, target, count});
  for (const auto [nodes, out, in] : model.degrees) add({nodes, out, in});
  for (const auto [source, target, count] : model.joint_degrees) add({source, target, count});
  return std::to_string(hash % 1'000'000'000);
}

bool has_model_column(Input& input) {
  std::string_view opening = input.peek(1 << 14);
  std::string_view line;
  while (!opening.empty() && holds_no_data(line)) line = take_line(opening);
  std::string words = " " + lower_case(line) + " ";
  std::ranges::replace_if(
      words,
      [](char byte) { return std::string_view("\t,;|\"").find(byte) != std::string_view::npos; },
      ' ');
  return words.find(" id ") != std::string::npos && words.find(" model ") != std::string::npos;
}

/// The label as a cell that reads back as itself, and that no spreadsheet runs as a formula.
std::string label_cell(std::string_view label, char delimiter) {
  const std::string text = guarded_from_spreadsheets(label);
  // A spreadsheet may split a row at commas and semicolons as well as at tabs.
  const bool may_split_off_formula =
      text.find_first_of("=+-@", text.find_first_of(",;")) != std::string::npos;
  return may_split_off_formula ? in_quotes(text) : label_field(text, delimiter);
}

}  // namespace

void write_assignments(Output& output, const Labels& labels, const FittedModel& fitted,
                       char delimiter) {
  const std::vector<NodeId> node_of = Partition::from_order(fitted.id_of).block_of;
  const std::vector<BlockId> block_of = fitted.model.node_blocks();
  std::string text;
  if (fitted.model.epsilon) text = "# Not private: this file names real nodes. Do not share it.\n";
  text += fmt::format("node{0}block{0}id{0}model", delimiter);
  std::vector<std::string> row_ends(fitted.model.blocks(), fingerprint_of(fitted.model));
  for (std::size_t level = 0; const std::vector<BlockId>& ancestors : ancestors_of(fitted.model)) {
    text += delimiter + level_name(++level);
    for (BlockId block = 0; block < ancestors.size(); ++block)
      row_ends[block] += delimiter + std::to_string(ancestors[block]);
  }
  text += '\n';
  for (NodeId id = 0; id < node_of.size(); ++id) {
    fmt::format_to(std::back_inserter(text), "{1}{0}{2}{0}{3}{0}{4}\n", delimiter,
                   label_cell(labels[node_of[id]], delimiter), block_of[id], id,
                   row_ends[block_of[id]]);
  }
  output.write(text);
}

PartitionTable read_partition(Input& input, const Labels& labels, bool with_levels) {
  LabelIndex nodes;
  for (NodeId node = 0; node < labels.size(); ++node) nodes.resolve(labels[node]);
  NamedLevels levels;
  PartitionTable table{.block_of = std::vector<BlockId>(labels.size(), no_node)};
  for_each_row(input, {"node", "block"}, with_levels, [&](Fields row) {
    NodeId node = nodes.resolve(without_spreadsheet_guard(row[0]));
    // In a file that was typed, a leading apostrophe may belong to the label.
    if (node >= labels.size()) node = nodes.resolve(row[0]);
    if (node >= labels.size()) {
      ++table.unused_rows;
      return;
    }
    const BlockId block = levels.add(row.subspan(1));
    if (table.block_of[node] != no_node && table.block_of[node] != block) {
      throw LineError("node " + excerpt(row[0]) + " is put in a second block");
    }
    table.block_of[node] = block;
  });

  for (NodeId node = 0; node < labels.size(); ++node) {
    if (table.block_of[node] == no_node) {
      throw DataError(input.name(), "gives no block for node " + excerpt(labels[node]));
    }
  }
  levels.finish(table);
  return table;
}

AssignedLabels read_labels(Input& input, const Model& model) {
  const bool names_the_model = has_model_column(input);
  std::vector<std::string> columns{"node", "block", "id"};
  if (names_the_model) columns.emplace_back("model");
  const std::string fingerprint = fingerprint_of(model);
  const std::vector<Count>& block_sizes = model.block_sizes;
  std::vector<NodeId> block_ends(block_sizes.size());
  std::partial_sum(block_sizes.begin(), block_sizes.end(), block_ends.begin());
  LabelIndex names;
  std::vector<NodeId> name_of(block_ends.back(), no_node);
  for_each_row(input, columns, false, [&](Fields row) {
    if (names_the_model && row[3] != fingerprint) {
      throw LineError(fmt::format("this is another fit's file: it is for the model {}, not '{}'",
                                  excerpt(row[3]), fingerprint));
    }
    const std::uint64_t id = parse_unsigned(row[2]).value_or(no_node);
    const auto block = std::ranges::upper_bound(block_ends, id) - block_ends.begin();
    if (id >= name_of.size() || row[1] != std::to_string(block)) {
      throw LineError(fmt::format("the model has no id {} in block {}; is this another fit's file?",
                                  excerpt(row[2]), excerpt(row[1])));
    }
    if (name_of[id] != no_node) throw LineError(fmt::format("id {} comes twice", id));
    const NodeId known = names.labels().size();
    name_of[id] = names.resolve(without_spreadsheet_guard(row[0]));
    if (name_of[id] < known) throw LineError("node " + excerpt(row[0]) + " comes twice");
  });
  if (names.labels().size() < name_of.size()) {
    throw DataError(input.name(), fmt::format("names only {} of the model's {} nodes",
                                              names.labels().size(), name_of.size()));
  }
  return {names.labels().select(name_of), names_the_model};
}

}  // namespace topoforge
