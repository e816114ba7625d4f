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

}  // namespace

Json attributes_json(const Model& model) {
  Json section;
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
