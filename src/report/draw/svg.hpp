#pragma once

#include <span>
#include <string>
#include <string_view>

namespace topoforge {

struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  [[nodiscard]] double length() const;
};

enum class Anchor { start, middle, end };

struct TextStyle {
  double size = 12;
  Anchor anchor = Anchor::start;
  std::string_view colour = "#222";
  /// Reads upwards.
  bool is_vertical = false;
};

/// A picture under construction, on a white background, with y running down. All text is escaped.
class Svg {
 public:
  Svg(double width, double height);

  /// `attributes` is markup, and so must never hold a user's text. A `tooltip` shows on hovering.
  void rectangle(Point corner, Point size, std::string_view attributes,
                 std::string_view tooltip = {});
  void circle(Point centre, double radius, std::string_view attributes,
              std::string_view tooltip = {});
  /// A quadratic curve that bends toward `control`.
  void curve(Point from, Point control, Point to, std::string_view attributes);
  void polyline(std::span<const Point> points, std::string_view attributes);
  void triangle(Point first, Point second, Point third, std::string_view attributes);
  /// The text is centred vertically on `position`.
  void text(Point position, std::string_view content, const TextStyle& style = {});

  [[nodiscard]] std::string finish() const { return markup_ + "</svg>\n"; }

 private:
  void end_element(std::string_view element, std::string_view attributes, std::string_view tooltip);

  std::string markup_;
};

/// A colour from pale yellow at 0 to dark blue at 1, whose order survives printing in grey.
std::string ramp_colour(double fraction);

}  // namespace topoforge
