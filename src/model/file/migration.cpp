// Old files are brought up to date as JSON, so that there is only one reader. The names here are
// those of the released formats, and must not follow later changes in the code.

#include "model/file/migration.hpp"

namespace topoforge {

void migrate_from_version_1(Json& file) {
  std::set<const Json*> visited;
  const Member old = Member(file, visited)["structure"];

  // One column held the bipartite colour in its lowest bit, and the place in the bow tie above.
  Json colours = Json::array();
  Json bow_ties = Json::array();
  for (const Count side : old["groups"]["side"].counts()) {
    colours.push_back(side % 2);
    bow_ties.push_back(side / 2);
  }

  // The targets were part of the structure, and 0 stood for a missing path length or closeness.
  std::vector<const char*> missing;
  for (const char* name : {"mean_path_length", "closeness"}) {
    if (old["targets"][name].number() == 0) missing.push_back(name);
  }

  Json& structure = file["structure"];
  structure["groups"].erase("side");
  structure["groups"]["colour"] = std::move(colours);
  structure["groups"]["bow_tie"] = std::move(bow_ties);
  for (const char* name : missing) structure["targets"].erase(name);
  file["targets"] = std::move(structure["targets"]);
  structure.erase("targets");
  file["version"] = Count{2};
}

}  // namespace topoforge
