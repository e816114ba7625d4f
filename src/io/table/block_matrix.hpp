#pragma once

#include <vector>

#include "topoforge/input.hpp"

namespace topoforge {

/// Reads a square table of probabilities with a row for each of `blocks`, and returns them row by
/// row. It must be symmetric unless `directed`. Throws a DataError with the line and cause.
std::vector<double> read_block_matrix(Input& input, std::size_t blocks, bool directed);

}  // namespace topoforge
