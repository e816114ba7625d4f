#pragma once

#include <span>
#include <string>

#include "measure/node_figures.hpp"
#include "topoforge/output.hpp"

namespace topoforge {

/// Writes the CSV of --per-node, in the order of the nodes. Parallel.
void write_node_rows(Output& output, const LoadedGraph& loaded,
                     std::span<const NodeFigures> figures);

/// The columns that are estimates for any of these nodes, between blanks.
std::string estimated_columns(std::span<const NodeFigures> figures);

}  // namespace topoforge
