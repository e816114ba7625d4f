#include "model/attributes/attributes_file.hpp"

namespace topoforge {
namespace {

constexpr Names<Histograms LinkValues::*, 4> histogram_tables{
    {{"values", &LinkValues::values},
     {"replies", &LinkValues::replies},
     {"node_means", &LinkValues::node_means},
     {"sizes", &LinkValues::sizes}}};

Columns<ValueBin> bin_columns() {
  return {{"count", &ValueBin::count},
          {"given", &ValueBin::given, true},
          {"kind", &ValueBin::kind},
          {"low", &ValueBin::low},
          {"high", &ValueBin::high}};
}

Columns<TierCount> tier_columns() {
  return {{"source", &TierCount::source},
          {"target", &TierCount::target},
          {"paired", &TierCount::paired, true},
          {"tier", &TierCount::tier},
          {"links", &TierCount::links}};
}

Columns<Area> area_columns() {
  return {{"x", &Area::x},   {"y", &Area::y},   {"z", &Area::z},
          {"xx", &Area::xx}, {"yx", &Area::yx}, {"yy", &Area::yy},
          {"zx", &Area::zx}, {"zy", &Area::zy}, {"zz", &Area::zz}};
}

/// Calls `visit(key, value)` for each of the geography's targets.
template <class SomeGeography, class Visit>
void for_each_target(SomeGeography& geography, const Visit& visit) {
  visit("mean_length", geography.mean_length);
  visit("mean_log_length", geography.mean_log_length);
  visit("mean_path", geography.paths.mean);
  visit("p95_path", geography.paths.percentile_95);
  visit("mean_distance", geography.mean_distance);
  visit("mean_path_latency", geography.latencies.mean);
  visit("p95_path_latency", geography.latencies.percentile_95);
}

Json geography_json(const Geography& geography) {
  Json section{{"space", name_of(space_names, geography.space)},
               {"areas", table_json(geography.areas, area_columns())},
               {"area_of", geography.area_of}};
  for_each_target(geography, [&](const char* key, double value) { section[key] = value; });
  return section;
}

Geography geography_of(const Member& section, NodeId nodes) {
  constexpr double farthest = 1e100;
  const auto space = value_named(space_names, section["space"].text());
  section["space"].require(space.has_value(), "earth, plane or latency");
  Geography geography{space.value_or(Space::earth), section["areas"].table(area_columns()),
                      section["area_of"].counts()};
  section["area_of"].require(geography.area_of.size() == nodes && nodes > 0 &&
                                 std::ranges::max(geography.area_of) < geography.areas.size(),
                             "one of the areas for each node");
  for (const Column<Area>& column : area_columns()) {
    const auto is_near = [&](const Area& area) {
      return std::abs(area.*std::get<1>(column.field)) < farthest;
    };
    section["areas"].require(std::ranges::all_of(geography.areas, is_near), "below 1e100");
  }
  for_each_target(geography, [&](const char* key, double& value) {
    value = section[key].number();
    section[key].require(value >= 0 && value < farthest, "from 0 to 1e100");
  });
  return geography;
}

}  // namespace

Json attributes_json(const Model& model) {
  Json section;
  if (model.geography) section["places"] = geography_json(*model.geography);
  if (model.hierarchy) {
    section["relationship"] = {{"unknown_links", model.hierarchy->unknown_links},
                               {"mean_cone", model.hierarchy->mean_cone}};
  }
  for (const LinkValues& learned : model.link_values) {
    Json& attribute = section[learned.name] = {{"whole", learned.is_whole}};
    for (const auto& [key, table] : histogram_tables)
      add_optional_table(attribute, key.data(), learned.*table, bin_columns());
    add_optional_table(attribute, "tiers", learned.tiers, tier_columns());
    if (!learned.backbone.empty()) attribute["backbone"] = learned.backbone;
  }
  return section;
}

void read_attributes(const Member& section, Model& model) {
  if (section.has("places")) model.geography = geography_of(section["places"], model.nodes);
  for (const std::string_view name : learned_link_attributes) {
    if (!section.has(name)) continue;
    const Member attribute = section.section(name);
    if (name == "relationship" && !model.directed) {
      model.hierarchy = {attribute["unknown_links"].count(), attribute["mean_cone"].number()};
      continue;
    }
    LinkValues learned{.name = std::string(name),
                       .is_whole = attribute["whole"].flag(),
                       .tiers = attribute.optional_table("tiers", tier_columns())};
    for (const auto& [key, table] : histogram_tables)
      learned.*table = attribute.optional_table(key, bin_columns());
    if (attribute.has("backbone")) learned.backbone = attribute["backbone"].counts();
    model.link_values.push_back(std::move(learned));
  }
}

}  // namespace topoforge
