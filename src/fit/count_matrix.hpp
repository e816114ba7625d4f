#pragma once

#include <tsl/robin_map.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/random.hpp"
#include "base/sort.hpp"
#include "topoforge/buffer.hpp"

namespace topoforge {

/// A matrix of counts: an array while that fits a budget, and otherwise a map of the cells that are
/// not 0, so that memory stays linear in the graph whatever the number of blocks.
class CountMatrix {
 public:
  /// Dense rows are padded with zeros to this length, for SIMD.
  static std::size_t padded(std::size_t columns) { return divide_up(columns, 16) * 16; }

  CountMatrix(std::size_t rows, std::size_t columns, std::size_t most_cells)
      : stride_(padded(columns)), is_dense_(rows * stride_ <= most_cells) {
    if (is_dense_) cells_.assign(rows * stride_, 0);
  }

  [[nodiscard]] bool is_dense() const { return is_dense_; }

  /// Only for a dense matrix.
  [[nodiscard]] const Count* row(Count row) const { return &cells_[row * stride_]; }

  Count operator()(Count row, Count column) const {
    if (is_dense_) [[likely]] {
      return cells_[row * stride_ + column];
    }
    return look_up(pack_key(row, column));
  }

  struct Cell {
    Count row;
    Count column;
    Count count;

    auto operator<=>(const Cell&) const = default;
  };

  /// Those that are not 0, row by row.
  [[nodiscard]] std::vector<Cell> cells() const {
    std::vector<Cell> found;
    for (const auto& [key, count] : map_) found.push_back({high_half(key), low_half(key), count});
    std::ranges::sort(found);
    const std::size_t rows = cells_.size() / stride_;
    // Every cell is written and only some are kept, since a branch would often be mispredicted.
    std::vector<Cell> kept(rows > 0 ? stride_ : 0);
    for (Count index = 0; index < rows; ++index) {
      const Count* counts = row(index);
      Cell* next = kept.data();
      for (Count column = 0; column < stride_; ++column) {
        *next = {index, column, counts[column]};
        next += std::size_t{counts[column] != 0};
      }
      found.insert(found.end(), kept.data(), next);
    }
    return found;
  }

  /// The sum of `term(count)` over all cells. The term of 0 must be 0.
  template <class Term>
  [[nodiscard]] double sum(const Term& term) const {
    std::array<double, 4> sums{};  // Several, so that an addition need not wait for the last.
    for (std::size_t first = 0; first < cells_.size(); first += sums.size()) {
      for (std::size_t lane = 0; lane < sums.size(); ++lane)
        sums[lane] += term(cells_[first + lane]);
    }
    for (const auto& [key, count] : map_) sums[0] += term(count);
    return sums[0] + sums[1] + sums[2] + sums[3];
  }

  /// Moves `count` from one cell to another.
  void transfer(Count from_row, Count from_column, Count row, Count column, Count count) {
    add(from_row, from_column, -count);
    add(row, column, count);
  }

  /// Wraps around, so adding the negated count subtracts.
  void add(Count row, Count column, Count count) {
    if (is_dense_) [[likely]] {
      cells_[row * stride_ + column] += count;
    } else {
      add_to_map(pack_key(row, column), count);
    }
  }

 private:
  [[nodiscard]] [[gnu::noinline]] Count look_up(std::uint64_t key) const {
    const auto cell = map_.find(key);
    return cell == map_.end() ? 0 : cell->second;
  }
  [[gnu::noinline]] void add_to_map(std::uint64_t key, Count count) {
    if ((map_[key] += count) == 0) map_.erase(key);
  }

  std::size_t stride_;
  bool is_dense_;
  Buffer<Count> cells_;
  tsl::robin_map<std::uint64_t, Count, MixedHash> map_;
};

}  // namespace topoforge
