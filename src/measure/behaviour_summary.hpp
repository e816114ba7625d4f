#pragma once

#include <map>

#include "graph/adjacency.hpp"

namespace topoforge {

/// The figures of behaviour that take searches, by their names in figure_table(). `links` and
/// `graph` are one connected undirected graph. The work is some hundred passes over it, times
/// `replicates`. One seed gives similar graphs similar errors, and so shows their difference well.
std::map<std::string_view, double> summarise_behaviour(const EdgeList& links, const Graph& graph,
                                                       std::size_t replicates, Seed seed);

}  // namespace topoforge
