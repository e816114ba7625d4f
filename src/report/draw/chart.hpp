#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/draw/svg.hpp"

namespace topoforge {

/// An axis with round ticks, wide enough for one coordinate of the given points.
class Axis {
 public:
  enum class Scale { linear, logarithmic };

  /// A logarithmic axis leaves out values that are not above 0. A linear one starts at 0.
  Axis(std::string label, Scale scale, std::span<const Point> points, double Point::*coordinate);

  [[nodiscard]] const std::string& label() const { return label_; }
  [[nodiscard]] const std::vector<double>& ticks() const { return ticks_; }
  /// Where a value lies along the axis, from 0 at its first tick to 1 at its last.
  [[nodiscard]] double fraction_of(double value) const;
  [[nodiscard]] double value_at(double fraction) const;

 private:
  std::string label_;
  bool is_logarithmic_;
  std::vector<double> ticks_;
};

/// A panel with two axes. Its points are in the data's units, and those outside it are left out.
class Chart {
 public:
  /// Draws the frame, grid and labels. The labels take some room to the left and below.
  Chart(Svg& svg, Point corner, Point size, Axis x, Axis y);

  void title(std::string_view text);
  void line(std::span<const Point> points, std::string_view attributes);
  /// A dashed y = f(x), with its name listed in the top left corner.
  void guide(double (*function)(double), std::string_view name);
  void vertical(double x, std::string_view attributes);
  void dot(Point point, double radius, std::string_view attributes, std::string_view tooltip = {},
           std::string_view label = {});

 private:
  [[nodiscard]] Point to_pixels(Point point) const;
  [[nodiscard]] bool contains(Point point) const;

  Svg& svg_;
  Point corner_;
  Point size_;
  Axis x_;
  Axis y_;
  int guide_count_ = 0;
};

}  // namespace topoforge
