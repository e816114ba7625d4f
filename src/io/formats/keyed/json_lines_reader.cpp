// One edge or flow on each line, as a JSON object. Zeek and Suricata write their logs so. The keys
// of the two ends are found as a table's headings are, and then all threads parse lines.

#include <fmt/format.h>

#include <array>
#include <atomic>

#include "io/formats/declared_graph.hpp"
#include "io/formats/keyed/json_members.hpp"
#include "io/formats/readers.hpp"
#include "io/table/column_names.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

/// Calls `visit` for each member of the object on one line. Throws a LineError.
template <class Visit>
void parse_record(std::string_view line, const Visit& visit) {
  thread_local ondemand::parser parser;
  thread_local std::string padded;
  padded.assign(line).append(simdjson::SIMDJSON_PADDING, ' ');
  try {
    ondemand::document document = parser.iterate(padded.data(), line.size(), padded.size());
    for_each_member(document.get_object(), visit);
    if (has_more(document)) throw LineError("holds more than one JSON object");
  } catch (const simdjson::simdjson_error& error) {
    throw LineError(cause_of(error));
  }
}

struct RecordKeys {
  std::array<std::string, 2> ends;
  bool is_flow_log = false;
};

/// The keys of the edge's ends, by the first record that has any.
RecordKeys find_record_keys(Input& input, const ReadOptions& options) {
  std::string_view text = input.peek(max_line_length);
  for (std::size_t line = 1; !text.empty(); ++line) {
    const std::string_view record = take_line(text);
    std::vector<std::string> keys;
    try {
      if (!holds_no_data(record))
        parse_record(record, [&](const JsonMember& member) { keys.emplace_back(member.key); });
    } catch (const LineError& error) {
      if (!text.empty() || line == 1) throw DataError(input.name(), line, error.what());
    }
    const auto known = find_edge_columns(std::vector<std::string_view>(keys.begin(), keys.end()));
    const auto has = [&](const std::string& key) { return std::ranges::count(keys, key) > 0; };
    if (options.columns.empty() && known) {
      return {{keys[known->columns.source], keys[known->columns.target]}, known->is_flow_log};
    }
    if (!options.columns.empty() && std::ranges::all_of(options.columns, has)) {
      return {{options.columns[0], options.columns[1]}, known && known->is_flow_log};
    }
  }
  throw DataError(input.name(), options.columns.empty()
                                    ? "this is JSON, but no record has keys such as source and "
                                      "target; name them with --columns"
                                    : "no JSON record has the keys that --columns names");
}

}  // namespace

bool is_json_lines(Input& input, const FileStart& start) {
  if (!is_node_link(input, start)) return false;
  std::string_view text = start.bytes;
  std::string_view line;
  while (!text.empty() && holds_no_data(line)) line = trim(take_line(text));
  const auto has = [&](std::string_view key) { return line.find(key) != std::string_view::npos; };
  return line.ends_with('}') && line.size() < FileStart::size && !has("\"nodes\"") &&
         !has("\"links\"") && !has("\"edges\"");
}

LoadedGraph read_json_lines(Input& input, const ReadOptions& options) {
  const RecordKeys keys = find_record_keys(input, options);
  DeclaredGraph graph(input.name(), options, keys.is_flow_log);
  std::atomic<std::size_t> other_records = 0;
  graph.read_lines(
      input, LineOrder::any, [&](std::string_view text, std::size_t line, Declarations& found) {
        // The values wait until the record is known to be an edge.
        thread_local Labels members;
        thread_local std::vector<Declared> declared;
        thread_local std::array<std::string, 2> ends;
        members.clear();
        declared.clear();
        for (std::string& end : ends) end.clear();
        parse_record(text, [&](const JsonMember& member) {
          if (member.key == keys.ends[0] || member.key == keys.ends[1]) {
            ends[member.key == keys.ends[0] ? 0 : 1] = member.text;
          } else if (found.wants(Owner::edge, member.key)) {
            members.add(member.key);
            members.add(member.text);
            declared.push_back(member.declared);
          }
        });
        if (ends[0].empty() || ends[1].empty()) {
          if (!keys.is_flow_log)
            throw LineError("the record lacks " + excerpt(keys.ends[ends[0].empty() ? 0 : 1]));
          return void(++other_records);
        }
        for (NodeId place = 0; place < declared.size(); ++place) {
          found.set(Owner::edge, members[2 * place], members[2 * place + 1], line, declared[place]);
        }
        found.add_edge(line, ends[0], ends[1], keys.is_flow_log);
      });
  LoadedGraph loaded = std::move(graph).finish(DeclaredGraph::Nodes::are_implied);
  loaded.description =
      fmt::format("JSON lines, keys {} and {}", excerpt(keys.ends[0]), excerpt(keys.ends[1]));
  if (other_records > 0) {
    loaded.notes.push_back("passed over " + counted(other_records, "record") +
                           " without a flow between hosts");
  }
  return loaded;
}

}  // namespace topoforge
