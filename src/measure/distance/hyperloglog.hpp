#pragma once

#include <array>
#include <cstddef>

namespace topoforge {

inline constexpr std::size_t hyperloglog_registers = 64;

/// What z empty registers add to the harmonic sum, m sigma(z / m), less the z that they have in it.
inline constexpr auto empty_register_correction = [] {
  std::array<double, hyperloglog_registers + 1> table{};
  for (std::size_t zeros = 0; zeros < table.size(); ++zeros) {
    double power = static_cast<double>(zeros) / hyperloglog_registers;
    double factor = 1;
    for (int term = 0; term < 64 && power > 1e-30; ++term, factor *= 2) {
      power *= power;
      table[zeros] += hyperloglog_registers * power * factor;
    }
  }
  return table;
}();

/// The size of a set from its number of empty registers and the sum of 2^-register. This is the
/// estimator of Ertl (arXiv:1702.01284), which needs no switch to linear counting for small sets
/// and never falls as a set grows.
constexpr double hyperloglog_estimate(std::size_t zeros, double harmonic_sum) {
  constexpr double alpha = 0.7213475204444817;  // 1 / (2 ln 2)
  return alpha * hyperloglog_registers * hyperloglog_registers /
         (harmonic_sum + empty_register_correction[zeros]);
}

}  // namespace topoforge
