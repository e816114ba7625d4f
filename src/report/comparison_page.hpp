#pragma once

#include <string>
#include <vector>

#include "topoforge/compare.hpp"

namespace topoforge {

/// A self-contained HTML page with the verdicts, the distributions and the tables. `title` names
/// the original. The reference must have been asked for distributions.
std::string comparison_page(const std::string& title, const Reference& reference,
                            const std::vector<Ensemble>& ensembles);

}  // namespace topoforge
