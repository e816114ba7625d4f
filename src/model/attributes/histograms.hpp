#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "topoforge/link_values.hpp"

namespace topoforge {

/// Values beyond this in size are learned as this.
inline constexpr double largest_value = 1e30;

/// The number, from 1, of the value's cell in the grid 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, ...
Count grid_cell(double value);

struct Observation {
  Count given;
  /// `undefined` if it is missing.
  double value;
  bool is_same = false;
};

struct Binned {
  Histograms rows;
  /// For each observation.
  std::vector<Count> row_of;
};

/// Keeps a value exactly if many share it, and all values if `are_standard` and they are few. The
/// others are only counted by their grid cell. O(n log n).
Binned bin_values(std::span<const Observation> observations, bool are_standard = false);

/// A row for each item, among those of its condition or else of the nearest one. The items of a
/// condition get each row in its share, to within one item. There must be rows.
std::vector<Count> deal_rows(const Histograms& rows, std::span<const Count> given_of,
                             Random& random);

/// A value of the bin, which is whole or has four digits. It is `undefined` if the bin has none.
double draw_value(const ValueBin& bin, bool is_whole, Random& random);

}  // namespace topoforge
