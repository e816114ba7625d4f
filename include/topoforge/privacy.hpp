#pragma once

#include "topoforge/model.hpp"

namespace topoforge {

inline constexpr double least_epsilon = 0.001;
inline constexpr double most_epsilon = 1000;

/// A model with edge differential privacy (Nissim, Raskhodnikova and Smith 2007): two graphs on the
/// same nodes that differ only in the edges between two of them give any model with chances that
/// differ by a factor of at most e^epsilon. The number of nodes and whether the graph is directed
/// are public. Loops and repeated edges are ignored. docs/privacy.md has the method.
///
/// The noise comes from the operating system, and each call spends epsilon again. Throws a
/// UsageError for an epsilon out of range, and a DataError for fewer than two nodes, but nothing
/// that depends on the edges. O(m^1.5) at worst.
FittedModel fit_private_model(const EdgeList& graph, double epsilon,
                              ModelKind kind = ModelKind::dcbm);

}  // namespace topoforge
