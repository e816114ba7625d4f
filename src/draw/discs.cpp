// A fine grid records where no further centre may lie. A disc that finds its cell taken walks
// outwards along a sunflower spiral. The start of that walk follows, at a lag, the discs that
// wanted the same cell, and its strides grow, so that even a heap of all nodes takes near-linear
// time.

#include "draw/discs.hpp"

#include <vector>

namespace topoforge {
namespace {

class Occupancy {
 public:
  Occupancy(const Box& frame, double cell_size)
      : frame_(frame),
        cell_size_(cell_size),
        columns_(static_cast<std::size_t>(frame.width() / cell_size) + 1),
        clearance_(cell_of(frame.high) + 1, std::numeric_limits<float>::max()) {}

  [[nodiscard]] std::size_t cells() const { return clearance_.size(); }
  /// Of the nearest position within the frame.
  [[nodiscard]] std::size_t cell_of(Position at) const {
    const auto index = [&](double offset, double most) {
      return static_cast<std::size_t>(std::clamp(offset, 0.0, most) / cell_size_);
    };
    at -= frame_.low;
    return index(at.imag(), frame_.height()) * columns_ + index(at.real(), frame_.width());
  }

  [[nodiscard]] bool has_room(Position centre, double radius) const {
    return frame_.holds(centre) && clearance_[cell_of(centre)] >= radius;
  }

  /// Later discs are no larger, so only cells within two radii can be too near.
  void add(Position centre, double radius) {
    const Box reach = Box{centre, centre}.widened(2 * radius);
    const std::size_t first = cell_of(reach.low);
    const std::size_t last = cell_of(reach.high);
    for (std::size_t row = first / columns_; row <= last / columns_; ++row) {
      for (std::size_t column = first % columns_; column <= last % columns_; ++column) {
        const Position middle = frame_.low + Position(static_cast<double>(column) + 0.5,
                                                      static_cast<double>(row) + 0.5) *
                                                 cell_size_;
        float& clearance = clearance_[row * columns_ + column];
        clearance =
            std::min(clearance, static_cast<float>(std::sqrt(std::norm(middle - centre)) - radius));
      }
    }
  }

 private:
  Box frame_;
  double cell_size_;
  std::size_t columns_;
  /// From each cell's middle to the nearest disc.
  std::vector<float> clearance_;
};

}  // namespace

void separate_discs(std::span<Position> centres, std::span<const double> radii,
                    std::span<const NodeId> order, const Box& frame) {
  if (order.empty()) return;
  const double least_radius = radii[order.back()];
  Occupancy occupancy(frame, least_radius / 2);
  std::vector<Count> first_steps(occupancy.cells());
  const double farthest = std::abs(frame.high - frame.low);
  for (const NodeId disc : order) {
    const Position wanted = centres[disc];
    Count& first_step = first_steps[occupancy.cell_of(wanted)];
    Count step = first_step;
    for (Count tries = 0; !occupancy.has_room(centres[disc], radii[disc]); ++tries) {
      step += 1 + (tries * tries >> 10);
      const double distance = least_radius / 2 * std::sqrt(step);
      if (distance > farthest) {  // The picture is full.
        centres[disc] = wanted;
        break;
      }
      centres[disc] = wanted + std::polar(distance, golden_angle * step);
    }
    first_step += (step - first_step + 15) / 16;
    occupancy.add(centres[disc], radii[disc]);
  }
}

}  // namespace topoforge
