#pragma once

#include <cstddef>
#include <string>

#include "topoforge/graph.hpp"

namespace topoforge {

/// Labels that are different nodes, although a person would take them for one.
struct LookalikeLabels {
  std::size_t pairs = 0;
  /// The first pair, for a message.
  std::string example;
  /// Whole numbers have been rewritten as `12.0` or `1.2E+01` in several places, and kept in
  /// others.
  bool are_rewritten_numbers = false;
};

/// Finds labels that differ only in ASCII case, full-width forms, a last full stop, or the spelling
/// of a whole number. Leading zeros are taken to be meant.
LookalikeLabels find_lookalike_labels(const Labels& labels);

}  // namespace topoforge
