#pragma once

#include <string>
#include <vector>

#include "topoforge/shatter/shatter.hpp"

namespace topoforge {

struct Difference {
  std::string measure;
  /// Means over the runs.
  double reference;
  double value;
  /// The difference in standard deviations between runs. Undefined if the runs do not vary.
  double effect;
  /// Corrected for testing several measures.
  double p_value;
};

struct ShatterComparison {
  /// For "the two shatter alike": the least of those below.
  double p_value = 1;
  std::vector<Difference> differences;
};

/// A permutation test of the runs at their highest stages, on the largest standardised difference
/// (Westfall and Young's max-T). The two results must come from different seeds.
ShatterComparison compare_shattering(const ShatterResult& result, const ShatterResult& reference,
                                     Seed seed);

}  // namespace topoforge
