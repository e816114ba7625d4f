#include "report/draw/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/stream/markup.hpp"
#include "topoforge/types.hpp"

namespace topoforge {
namespace {

constexpr Names<Anchor, 3> anchor_names{
    {{"start", Anchor::start}, {"middle", Anchor::middle}, {"end", Anchor::end}}};

}  // namespace

double Point::length() const {
  return std::sqrt(x * x + y * y);
}

Svg::Svg(double width, double height)
    : markup_(fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
                          R"(viewBox="0 0 {0} {1}" font-family="sans-serif">)"
                          "\n",
                          width, height)) {
  rectangle({}, {width, height}, R"(fill="white")");
}

void Svg::end_element(std::string_view element, std::string_view attributes,
                      std::string_view tooltip) {
  markup_ += tooltip.empty() ? fmt::format(" {}/>\n", attributes)
                             : fmt::format(" {}><title>{}</title></{}>\n", attributes,
                                           escaped(tooltip), element);
}

void Svg::rectangle(Point corner, Point size, std::string_view attributes,
                    std::string_view tooltip) {
  markup_ += fmt::format(R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}")", corner.x,
                         corner.y, size.x, size.y);
  end_element("rect", attributes, tooltip);
}

void Svg::circle(Point centre, double radius, std::string_view attributes,
                 std::string_view tooltip) {
  markup_ +=
      fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}")", centre.x, centre.y, radius);
  end_element("circle", attributes, tooltip);
}

void Svg::curve(Point from, Point control, Point to, std::string_view attributes) {
  markup_ += fmt::format(R"(<path d="M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}" fill="none")",
                         from.x, from.y, control.x, control.y, to.x, to.y);
  end_element("path", attributes, {});
}

void Svg::polyline(std::span<const Point> points, std::string_view attributes) {
  markup_ += R"(<polyline fill="none" points=")";
  for (const Point point : points) markup_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  markup_ += '"';
  end_element("polyline", attributes, {});
}

void Svg::triangle(Point first, Point second, Point third, std::string_view attributes) {
  markup_ += fmt::format(R"(<polygon points="{:.1f},{:.1f} {:.1f},{:.1f} {:.1f},{:.1f}")", first.x,
                         first.y, second.x, second.y, third.x, third.y);
  end_element("polygon", attributes, {});
}

void Svg::text(Point position, std::string_view content, const TextStyle& style) {
  markup_ += fmt::format(
      R"svg(<text transform="translate({:.1f} {:.1f}){}" dy="0.35em" font-size="{:.1f}" )svg"
      R"(text-anchor="{}" fill="{}">{}</text>)"
      "\n",
      position.x, position.y, style.is_vertical ? " rotate(-90)" : "", style.size,
      name_of(anchor_names, style.anchor), style.colour, escaped(content));
}

std::string ramp_colour(double fraction) {
  using Colour = std::array<double, 3>;
  constexpr std::array<Colour, 4> stops{
      {{246, 240, 190}, {130, 200, 175}, {40, 130, 180}, {18, 30, 95}}};
  const double position = std::clamp(fraction, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
  std::string colour = "#";
  for (std::size_t channel = 0; channel < 3; ++channel) {
    colour += fmt::format("{:02x}",
                          std::lround(std::lerp(stops[below][channel], stops[below + 1][channel],
                                                position - static_cast<double>(below))));
  }
  return colour;
}

}  // namespace topoforge
