#pragma once

#include <algorithm>
#include <complex>
#include <span>

namespace topoforge {

/// A point or vector in a picture: the real part runs right, and the imaginary part down.
using Position = std::complex<double>;

/// In radians. Its multiples spread evenly round a circle.
inline constexpr double golden_angle = 2.399963229728653;

struct Box {
  Position low;
  Position high;

  /// The least box that holds the positions.
  static Box around(std::span<const Position> positions) {
    Box box = positions.empty() ? Box() : Box{positions[0], positions[0]};
    for (const Position at : positions) {
      box = {{std::min(box.low.real(), at.real()), std::min(box.low.imag(), at.imag())},
             {std::max(box.high.real(), at.real()), std::max(box.high.imag(), at.imag())}};
    }
    return box;
  }

  [[nodiscard]] double width() const { return high.real() - low.real(); }
  [[nodiscard]] double height() const { return high.imag() - low.imag(); }
  [[nodiscard]] Position centre() const { return low / 2.0 + high / 2.0; }
  [[nodiscard]] Box widened(double margin) const {
    return {low - Position(margin, margin), high + Position(margin, margin)};
  }
  [[nodiscard]] bool meets(const Box& other) const {
    return low.real() <= other.high.real() && other.low.real() <= high.real() &&
           low.imag() <= other.high.imag() && other.low.imag() <= high.imag();
  }
  [[nodiscard]] bool holds(Position at) const { return meets({at, at}); }
};

}  // namespace topoforge
