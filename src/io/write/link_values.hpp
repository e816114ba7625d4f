#pragma once

#include <string>
#include <vector>

#include "topoforge/io.hpp"

namespace topoforge {

/// Each edge's `latency_ms`: its own, else that of its ends' places, else the option's, else
/// missing. Notes in `losses` if places had to be guessed.
Attribute latency_column(const EdgeList& graph, const WriteOptions& options,
                         std::vector<std::string>& losses);

/// Each edge's `capacity_mbps`: its own, else the option's, else missing. 0 counts as none.
Attribute capacity_column(const EdgeList& graph, const WriteOptions& options);

std::size_t count_missing(const Attribute& column);

/// The graph as simulators take it, without direction, loops or repeats, and with these columns
/// merged to match. Notes in `losses` what that changed.
LoadedGraph simple_links(const EdgeList& graph, const WriteOptions& options, Attributes columns,
                         std::vector<std::string>& losses);

}  // namespace topoforge
