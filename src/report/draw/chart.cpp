#include "report/draw/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

std::string tick_label(double value) {
  for (const auto& [unit, suffix] : {std::pair{1e12, "T"}, {1e9, "G"}, {1e6, "M"}, {1e3, "k"}}) {
    if (value >= unit) return fmt::format("{:g}{}", value / unit, suffix);
  }
  return fmt::format("{:g}", value);
}

}  // namespace

Axis::Axis(std::string label, Scale scale, std::span<const Point> points, double Point::*coordinate)
    : label_(std::move(label)), is_logarithmic_(scale == Scale::logarithmic) {
  std::vector<double> shown;
  for (const Point& point : points) {
    if (point.*coordinate > 0) shown.push_back(point.*coordinate);
  }
  const auto [low, high] = shown.empty()
                               ? std::ranges::minmax_result<double>{1, is_logarithmic_ ? 10.0 : 1.0}
                               : std::ranges::minmax(shown);
  if (is_logarithmic_) {
    const auto first = static_cast<int>(std::floor(std::log10(low)));
    const int last = std::max(first + 1, static_cast<int>(std::ceil(std::log10(high))));
    for (int power = first; power <= last; ++power) ticks_.push_back(std::pow(10, power));
    return;
  }
  // About five ticks, a step of 2, 5 or 10 times a power of ten apart.
  const double decade = std::pow(10, std::floor(std::log10(high / 5)));
  const double wanted = high / 5 / decade;
  const double step = decade * (wanted <= 2 ? 2 : 5 * std::ceil(wanted / 5));
  for (int index = 0; (index - 1) * step < high; ++index) ticks_.push_back(index * step);
}

double Axis::fraction_of(double value) const {
  if (!is_logarithmic_) return value / ticks_.back();
  return std::log(value / ticks_.front()) / std::log(ticks_.back() / ticks_.front());
}

double Axis::value_at(double fraction) const {
  return is_logarithmic_ ? ticks_.front() * std::pow(ticks_.back() / ticks_.front(), fraction)
                         : fraction * ticks_.back();
}

Chart::Chart(Svg& svg, Point corner, Point size, Axis x, Axis y)
    : svg_(svg), corner_(corner), size_(size), x_(std::move(x)), y_(std::move(y)) {
  constexpr std::string_view grid = R"(stroke="#e4e4e8")";
  for (const double tick : x_.ticks()) {
    vertical(tick, grid);
    svg.text(corner + Point{size.x * x_.fraction_of(tick), size.y + 12}, tick_label(tick),
             {.size = 11, .anchor = Anchor::middle});
  }
  for (const double tick : y_.ticks()) {
    const Point left = corner + Point{0, size.y * (1 - y_.fraction_of(tick))};
    svg.polyline(std::array{left, left + Point{size.x, 0}}, grid);
    svg.text(left - Point{6, 0}, tick_label(tick), {.size = 11, .anchor = Anchor::end});
  }
  svg.rectangle(corner, size, R"(fill="none" stroke="#888")");
  svg.text(corner + Point{size.x / 2, size.y + 32}, x_.label(), {.anchor = Anchor::middle});
  svg.text(corner + Point{-52, size.y / 2}, y_.label(),
           {.anchor = Anchor::middle, .is_vertical = true});
}

Point Chart::to_pixels(Point point) const {
  return corner_ +
         Point{size_.x * x_.fraction_of(point.x), size_.y * (1 - y_.fraction_of(point.y))};
}

bool Chart::contains(Point point) const {
  const auto is_inside = [](double fraction) { return std::abs(fraction - 0.5) <= 0.5 + 1e-9; };
  return is_inside(x_.fraction_of(point.x)) && is_inside(y_.fraction_of(point.y));
}

void Chart::title(std::string_view text) {
  svg_.text(corner_ - Point{0, 14}, text, {.size = 14});
}

void Chart::line(std::span<const Point> points, std::string_view attributes) {
  std::vector<Point> pixels;
  for (const Point point : points) {
    if (contains(point)) pixels.push_back(to_pixels(point));
  }
  svg_.polyline(pixels, attributes);
}

void Chart::guide(double (*function)(double), std::string_view name) {
  constexpr int steps = 100;
  std::vector<Point> points;
  for (int step = 0; step <= steps; ++step) {
    const double x = x_.value_at(ratio(step, steps));
    if (contains({x, function(x)})) points.push_back({x, function(x)});
  }
  if (points.empty()) return;
  line(points, R"(stroke="#c0392b" stroke-dasharray="5 4")");
  svg_.text(corner_ + Point{8, 14.0 * ++guide_count_}, name, {.size = 11, .colour = "#c0392b"});
}

void Chart::vertical(double x, std::string_view attributes) {
  const Point top = corner_ + Point{size_.x * x_.fraction_of(x), 0};
  svg_.polyline(std::array{top, top + Point{0, size_.y}}, attributes);
}

void Chart::dot(Point point, double radius, std::string_view attributes, std::string_view tooltip,
                std::string_view label) {
  if (!contains(point)) return;
  svg_.circle(to_pixels(point), radius, attributes, tooltip);
  if (!label.empty())
    svg_.text(to_pixels(point), label, {.size = 9, .anchor = Anchor::middle, .colour = "white"});
}

}  // namespace topoforge
