#pragma once

#include <string>
#include <vector>

#include "topoforge/compare.hpp"

namespace topoforge {

struct TitledGraph {
  std::string title;
  LoadedGraph loaded;
};

/// Whether a page would draw a graph of this size.
bool is_drawn_in_page(const EdgeList& graph);

/// A self-contained HTML page with the verdicts, the distributions and the tables. `title` names
/// the original, and `drawn` are samples to show beside it. The reference must have been asked for
/// distributions.
std::string comparison_page(const std::string& title, const Reference& reference,
                            const std::vector<Ensemble>& ensembles,
                            std::span<const TitledGraph> drawn = {});

}  // namespace topoforge
