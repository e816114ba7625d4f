#pragma once

#include <string>
#include <vector>

namespace topoforge::app {

/// Throws a UsageError if an output is the same file as an input or as another output, under
/// whatever name, or if one stream would be read twice. "-" is the standard stream.
void check_distinct(const std::vector<std::string>& inputs,
                    const std::vector<std::string>& outputs);

}  // namespace topoforge::app
