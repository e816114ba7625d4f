#include "topoforge/model.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <variant>

#include "topoforge/error.hpp"

namespace topoforge {
namespace {

using Json = nlohmann::json;

constexpr std::string_view format_name = "topoforge-model";
constexpr Count format_version = 1;

/// Tables are stored as columns, which parse several times faster than a list of small lists.
template <class Row>
using Columns = std::vector<std::pair<const char*, std::variant<Count Row::*, double Row::*>>>;

Columns<CountedEdge> pair_columns() {
  return {{"source", &CountedEdge::source},
          {"target", &CountedEdge::target},
          {"edges", &CountedEdge::count}};
}

Columns<DegreeRun> degree_columns(bool directed) {
  if (!directed) return {{"nodes", &DegreeRun::nodes}, {"degree", &DegreeRun::out}};
  return {{"nodes", &DegreeRun::nodes}, {"out", &DegreeRun::out}, {"in", &DegreeRun::in}};
}

Columns<Group> group_columns() {
  return {{"block", &Group::block}, {"part", &Group::part}, {"side", &Group::side}};
}

Columns<NodeRun> node_columns(bool directed) {
  Columns<NodeRun> columns{{"nodes", &NodeRun::nodes},
                           {"group", &NodeRun::group},
                           {"two_way", &NodeRun::two_way},
                           {"coreness", &NodeRun::coreness},
                           {"layer", &NodeRun::layer}};
  if (directed)
    columns.insert(columns.end(),
                   {{"outgoing", &NodeRun::outgoing}, {"incoming", &NodeRun::incoming}});
  return columns;
}

Columns<DegreeProfile> profile_columns() {
  return {{"degree", &DegreeProfile::degree},
          {"neighbour_degree", &DegreeProfile::neighbour_degree},
          {"triangles", &DegreeProfile::triangles}};
}

constexpr Names<double Targets::*, 4> target_names{
    {{"assortativity", &Targets::assortativity},
     {"clustering", &Targets::clustering},
     {"mean_path_length", &Targets::mean_path_length},
     {"closeness", &Targets::closeness}}};

template <class Row>
Json table_json(const std::vector<Row>& rows, const Columns<Row>& columns) {
  Json table;
  for (const auto& [name, member] : columns) {
    Json& column = table[name] = Json::array();
    for (const Row& row : rows)
      std::visit([&](auto field) { column.push_back(row.*field); }, member);
  }
  return table;
}

/// A value of the file together with its name, so that an error can say where it is.
class Member {
 public:
  Member(const Json& value, std::string name) : value_(value), name_(std::move(name)) {}

  [[nodiscard]] bool has(const char* key) const { return value_.contains(key); }

  Member operator[](const char* key) const {
    const std::string name = name_.empty() ? key : name_ + "." + key;
    if (!has(key)) throw DataError("the model has no " + name);
    return {value_[key], name};
  }

  [[nodiscard]] Count count(std::size_t limit = 2 * max_edges) const {
    return count_in(value_, limit);
  }

  [[nodiscard]] std::vector<Count> counts() const {
    require(value_.is_array(), "a list");
    std::vector<Count> counts;
    counts.reserve(value_.size());
    for (const Json& entry : value_) counts.push_back(count_in(entry, 2 * max_edges));
    return counts;
  }

  [[nodiscard]] double number() const {
    require(value_.is_number(), "a number");
    return value_.get<double>();
  }

  [[nodiscard]] bool flag() const {
    require(value_.is_boolean(), "true or false");
    return value_.get<bool>();
  }

  [[nodiscard]] std::string text() const {
    require(value_.is_string(), "a string");
    return value_.get<std::string>();
  }

  template <class Row>
  [[nodiscard]] std::vector<Row> table(const Columns<Row>& columns) const {
    std::vector<Row> rows((*this)[columns.front().first].value_.size());
    for (const auto& [name, member] : columns) {
      const Member column = (*this)[name];
      require(column.value_.is_array() && column.value_.size() == rows.size(),
              "columns of one length");
      for (std::size_t row = 0; row < rows.size(); ++row) {
        if (const auto* whole = std::get_if<0>(&member)) {
          rows[row].** whole = column.count_in(column.value_[row], 2 * max_edges);
        } else {
          rows[row].*std::get<1>(member) = Member(column.value_[row], column.name_).number();
        }
      }
    }
    return rows;
  }

  void require(bool holds, std::string_view what) const {
    if (!holds) throw DataError(fmt::format("the model's {} must be {}", name_, what));
  }

 private:
  /// The library's own conversion would accept -1 and 2.7.
  [[nodiscard]] Count count_in(const Json& value, std::size_t limit) const {
    if (!value.is_number_unsigned() || value.get<std::uint64_t>() > limit) {
      require(false, fmt::format("in whole numbers from 0 to {}", limit));
    }
    return value.get<Count>();
  }

  const Json& value_;
  std::string name_;
};

std::vector<DegreeRun> degree_runs(const Member& table, bool directed) {
  std::vector<DegreeRun> runs = table.table(degree_columns(directed));
  for (DegreeRun& run : runs) run.in = directed ? run.in : run.out;
  return runs;
}

Structure structure_of(const Member& member, bool directed) {
  Structure structure{
      member["groups"].table(group_columns()), member["nodes"].table(node_columns(directed)),
      member["two_way_links"].table(pair_columns()), member["one_way_links"].table(pair_columns())};
  const Member targets = member["targets"];
  structure.targets.by_degree = targets["by_degree"].table(profile_columns());
  for (const auto& [name, field] : target_names)
    structure.targets.*field = targets[name.data()].number();
  return structure;
}

Json structure_json(const Structure& structure, bool directed) {
  Json targets{{"by_degree", table_json(structure.targets.by_degree, profile_columns())}};
  for (const auto& [name, field] : target_names)
    targets[std::string(name)] = structure.targets.*field;
  return {{"groups", table_json(structure.groups, group_columns())},
          {"nodes", table_json(structure.runs, node_columns(directed))},
          {"two_way_links", table_json(structure.two_way_links, pair_columns())},
          {"one_way_links", table_json(structure.one_way_links, pair_columns())},
          {"targets", targets}};
}

Model model_of(const Member& file) {
  if (!file.has("format") || file["format"].text() != format_name) {
    throw DataError("this is JSON, but no model from sbm-fit");
  }
  if (file["version"].count() != format_version) {
    throw DataError(
        fmt::format("the model has format version {}, and this release reads version {}",
                    file["version"].count(), format_version));
  }
  const auto kind = value_named(model_kind_names, file["model"].text());
  file["model"].require(kind.has_value(), "sbm or dcbm");

  Model model;
  model.kind = kind.value_or(model.kind);
  model.directed = file["directed"].flag();
  model.nodes = file["nodes"].count(max_nodes);
  model.edges = file["edges"].count(max_edges);
  model.components = file["components"].count();
  model.block_sizes = file["block_sizes"].counts();
  file["blocks"].require(file["blocks"].count() == model.blocks(), "the length of block_sizes");
  model.log_likelihood = file["log_likelihood"].number();
  model.description_length = file["description_length"].number();
  model.block_edges = file["block_edges"].table(pair_columns());
  model.degrees = degree_runs(file["degrees"], model.directed);
  model.joint_degrees = file["joint_degrees"].table(pair_columns());
  model.structure = structure_of(file["structure"], model.directed);
  validate(model);
  return model;
}

/// The parser would spend a hundred bytes on each open bracket.
void check_nesting(std::string_view text) {
  constexpr std::ptrdiff_t deepest = 100;
  std::ptrdiff_t depth = 0;
  bool is_in_string = false;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const char byte = text[place];
    if (byte == '\\') ++place;
    if (byte == '"') is_in_string = !is_in_string;
    if (is_in_string) continue;
    depth += int{byte == '[' || byte == '{'} - int{byte == ']' || byte == '}'};
    if (depth > deepest) throw DataError(fmt::format("is nested past the limit of {}", deepest));
  }
}

Json parse_json(std::string_view text) {
  check_nesting(text);
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    const std::string_view cause = message.substr(message.find(' ') + 1);
    throw DataError(
        fmt::format("the model is cut short or damaged: {}",
                    cause.substr(0, std::min(cause.find("; last read"), std::size_t{200}))));
  }
}

}  // namespace

std::string format_model(const Model& model) {
  std::string text;
  const auto add = [&](std::string_view name, const Json& value) {
    text += fmt::format("{}  \"{}\": {}", text.empty() ? "{\n" : ",\n", name, value.dump());
  };
  add("format", format_name);
  add("version", format_version);
  add("model", name_of(model_kind_names, model.kind));
  add("directed", model.directed);
  add("nodes", model.nodes);
  add("edges", model.edges);
  add("components", model.components);
  add("blocks", model.blocks());
  add("log_likelihood", model.log_likelihood);
  add("description_length", model.description_length);
  add("block_sizes", model.block_sizes);
  add("block_edges", table_json(model.block_edges, pair_columns()));
  add("degrees", table_json(model.degrees, degree_columns(model.directed)));
  add("joint_degrees", table_json(model.joint_degrees, pair_columns()));
  add("structure", structure_json(model.structure, model.directed));
  return text + "\n}\n";
}

Model read_model(Input& input) {
  constexpr std::size_t longest = 1 << 30;
  const std::string_view opening = input.peek(1 << 12);
  const std::size_t start = opening.find_first_not_of(" \t\r\n");
  if (start == std::string::npos)
    throw DataError(input.name(), "is empty, where a model from sbm-fit belongs");
  if (opening[start] != '{')
    throw DataError(input.name(), "this is no model; make one from a graph with sbm-fit");
  if (input.size_hint() >= longest || input.peek(longest).size() == longest) {
    throw DataError(input.name(), "is longer than the limit of 1 GiB for a model");
  }
  const std::string_view text = input.peek(longest);
  return naming_file(input.name(), [&] { return model_of({parse_json(text), ""}); });
}

}  // namespace topoforge
