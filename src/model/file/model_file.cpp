// The model file, which docs/model.md describes. The format grows by optional members: a reader
// passes over those that it does not know, unless the file lists them as required.

#include <fmt/format.h>

#include <charconv>

#include "base/text.hpp"
#include "model/attributes/attributes_file.hpp"
#include "model/file/json_member.hpp"
#include "model/file/migration.hpp"
#include "model/levels.hpp"
#include "topoforge/error.hpp"
#include "topoforge/metrics.hpp"
#include "topoforge/model.hpp"

namespace topoforge {
namespace {

constexpr std::string_view format_name = "topoforge-model";
constexpr Count format_version = 2;

constexpr bool optional = true;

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
  return {{"block", &Group::block},
          {"part", &Group::part},
          {"bow_tie", &Group::bow_tie, optional},
          {"colour", &Group::colour, optional},
          {"clique", &Group::clique, optional},
          {"cyclic", &Group::cyclic, optional}};
}

Columns<NodeRun> node_columns() {
  return {{"nodes", &NodeRun::nodes},
          {"group", &NodeRun::group},
          {"two_way", &NodeRun::two_way},
          {"outgoing", &NodeRun::outgoing, optional},
          {"incoming", &NodeRun::incoming, optional},
          {"coreness", &NodeRun::coreness, optional},
          {"layer", &NodeRun::layer, optional},
          {"level", &NodeRun::level, optional},
          {"siblings", &NodeRun::siblings, optional}};
}

Columns<Part> part_columns() {
  return {{"components", &Part::components}, {"strong", &Part::strong, optional}};
}

Columns<PartLink> link_columns() {
  return {{"part", &PartLink::part}, {"source", &PartLink::source}, {"target", &PartLink::target}};
}

Columns<CellEnds> cell_columns() {
  return {{"nodes", &CellEnds::nodes}, {"cell", &CellEnds::cell}, {"ends", &CellEnds::ends}};
}

Columns<DegreeProfile> profile_columns() {
  return {{"degree", &DegreeProfile::degree},
          {"neighbour_degree", &DegreeProfile::neighbour_degree},
          {"triangles", &DegreeProfile::triangles}};
}

std::vector<DegreeRun> degree_runs(const Member& table, bool directed) {
  std::vector<DegreeRun> runs = table.table(degree_columns(directed));
  for (DegreeRun& run : runs) run.in = directed ? run.in : run.out;
  return runs;
}

Structure structure_of(const Member& section) {
  return {.parts = section.optional_table("parts", part_columns()),
          .groups = section["groups"].table(group_columns()),
          .runs = section["nodes"].table(node_columns()),
          .two_way_links = section["two_way_links"].table(pair_columns()),
          .one_way_links = section["one_way_links"].table(pair_columns()),
          .sibling_links = section.optional_table("sibling_links", pair_columns()),
          .starting_links = section.optional_table("starting_links", link_columns())};
}

Json structure_json(const Structure& structure) {
  Json section{{"groups", table_json(structure.groups, group_columns())},
               {"nodes", table_json(structure.runs, node_columns())},
               {"two_way_links", table_json(structure.two_way_links, pair_columns())},
               {"one_way_links", table_json(structure.one_way_links, pair_columns())}};
  add_optional_table(section, "parts", structure.parts, part_columns());
  add_optional_table(section, "sibling_links", structure.sibling_links, pair_columns());
  add_optional_table(section, "starting_links", structure.starting_links, link_columns());
  return section;
}

Parents parents_from(const Member& file) {
  const std::vector<Count> levels = file["levels"].counts();
  file["levels"].require(!levels.empty() && levels.back() == 1, "a list that ends in 1");
  Parents parents;
  for (std::size_t level = 1; level < levels.size(); ++level) {
    const Member list = file["parents"][level_name(level)];
    parents.push_back(list.counts());
    list.require(parents.back().size() == levels[level - 1], "as long as levels says");
  }
  return parents;
}

Json parents_json(const Parents& parents) {
  Json section;
  for (std::size_t level = 0; level < parents.size(); ++level)
    section[level_name(level + 1)] = parents[level];
  return section;
}

/// As text, since many readers of JSON would round so large a number.
std::uint64_t shape_from(const Member& member) {
  const std::string text = member.text();
  std::uint64_t shape = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), shape, 16);
  member.require(error == std::errc() && end == text.data() + text.size(), "16 hexadecimal digits");
  return shape;
}

Targets targets_of(const Member& section) {
  Targets targets;
  for (const Figure& figure : figure_table()) {
    if (!figure.is(Figure::stored) || !section.has(figure.name)) continue;
    targets.figures.emplace(figure.name, section[figure.name].number());
  }
  targets.by_degree = section.optional_table("by_degree", profile_columns());
  return targets;
}

Json targets_json(const Targets& targets) {
  Json section = Json::object();
  for (const auto& [name, value] : targets.figures) section[name] = value;
  add_optional_table(section, "by_degree", targets.by_degree, profile_columns());
  return section;
}

Count version_of(const Json& json) {
  std::set<const Json*> visited;
  const Member file(json, visited);
  if (!file.has("format") || file["format"].text() != format_name) {
    throw DataError("this is JSON, but no model from sbm-fit");
  }
  const Count version = file["version"].count();
  if (version == 0 || version > format_version) {
    throw DataError(
        fmt::format("the model has format version {}, and this release reads versions 1 to {}",
                    version, format_version));
  }
  return version;
}

/// The members that are left once all that this release knows has been read.
std::vector<std::string> ignored_members(const Member& file) {
  const auto required =
      file.has("required") ? file["required"].texts() : std::vector<std::string>();
  std::vector<std::string> ignored = file.unvisited();
  for (const std::string& path : required) {
    const auto covers = [&](const std::string& other) {
      return (path + ".").starts_with(other + ".");
    };
    if (std::ranges::none_of(ignored, covers)) continue;
    throw DataError(fmt::format("the model needs a later release, which knows {}", excerpt(path)));
  }
  return ignored;
}

Model model_of(Json json) {
  if (version_of(json) == 1) migrate_from_version_1(json);
  json.erase("format");
  json.erase("version");
  std::set<const Json*> visited;
  const Member file(json, visited);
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
  if (file.has("levels") || file.has("parents")) model.parents = parents_from(file);
  model.log_likelihood = file["log_likelihood"].number();
  model.description_length = file["description_length"].number();
  model.block_edges = file["block_edges"].table(pair_columns());
  model.degrees = degree_runs(file["degrees"], model.directed);
  model.joint_degrees = file["joint_degrees"].table(pair_columns());
  model.structure = structure_of(file["structure"]);
  const Member cells = file.section("cells");
  model.cells = {cells.optional_table("ends", cell_columns()),
                 cells.optional_table("links", pair_columns())};
  model.targets = targets_of(file.section("targets"));
  if (file.has("epsilon")) model.epsilon = file["epsilon"].number();
  if (file.has("shape")) model.shape = shape_from(file["shape"]);
  read_attributes(file.section("attributes"), model);
  model.ignored = ignored_members(file);
  validate(model);
  return model;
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
  if (model.epsilon) add("epsilon", *model.epsilon);
  add("directed", model.directed);
  add("nodes", model.nodes);
  add("edges", model.edges);
  add("components", model.components);
  add("blocks", model.blocks());
  if (model.parents) add("levels", model.levels());
  add("log_likelihood", model.log_likelihood);
  add("description_length", model.description_length);
  add("block_sizes", model.block_sizes);
  if (model.parents && !model.parents->empty()) add("parents", parents_json(*model.parents));
  add("block_edges", table_json(model.block_edges, pair_columns()));
  add("degrees", table_json(model.degrees, degree_columns(model.directed)));
  add("joint_degrees", table_json(model.joint_degrees, pair_columns()));
  add("structure", structure_json(model.structure));
  if (!model.cells.ends.empty()) {
    add("cells", Json{{"ends", table_json(model.cells.ends, cell_columns())},
                      {"links", table_json(model.cells.links, pair_columns())}});
  }
  if (model.targets != Targets{}) add("targets", targets_json(model.targets));
  if (model.shape) add("shape", fmt::format("{:016x}", *model.shape));
  if (!model.attribute_names().empty()) add("attributes", attributes_json(model));
  // Its one-way links mean something else than direction.
  if (model.hierarchy) add("required", Json::array({"attributes.relationship"}));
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
  return naming_file(input.name(), [&] { return model_of(parse_model_json(text)); });
}

}  // namespace topoforge
