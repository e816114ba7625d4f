#pragma once

#include <string>

#include "io/table/sample.hpp"

// Nearly any table would give some graph. These throw a DataError, which says what to do, where it
// would plainly be the wrong one.

namespace topoforge {

/// For a table whose edge is taken from the first two columns for want of any other sign.
void check_default_columns(const TableSample& sample, const std::string& file);

/// For a table whose header names the edge's columns.
void check_named_columns(const TableSample& sample, const std::string& file);

}  // namespace topoforge
