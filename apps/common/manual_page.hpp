#pragma once

#include <string>
#include <vector>

namespace topoforge::app {

struct ManualEntry {
  std::string section;
  /// As typed, such as `-o, --output`.
  std::string names;
  std::string value;
  std::string help;
};

/// The roff source of a tool's page. Arguments are the entries without a section.
std::string manual_page(const std::string& tool, const std::string& summary,
                        const std::vector<ManualEntry>& entries, const std::string& examples);

}  // namespace topoforge::app
