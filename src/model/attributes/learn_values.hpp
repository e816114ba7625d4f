#pragma once

#include "topoforge/model.hpp"

namespace topoforge {

/// Learns each attribute of edges that models have a place for, but for the relationships of an
/// undirected graph, which are in its Structure. O(n + m log m).
std::vector<LinkValues> learn_link_values(const LoadedGraph& loaded, const Partition& partition);

/// The rows of `values` that hold numbers, from the highest down, as `backbone` lists them.
std::vector<Count> rows_from_the_top(const Histograms& values);

/// Throws a DataError unless values can be drawn from the model's tables, and are in range.
void validate_link_values(const Model& model);

}  // namespace topoforge
