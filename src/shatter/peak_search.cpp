// Finds the peak of a noisy curve with few measurements, each of which is a search of a graph. A
// forward pass with an adaptive step covers the whole range coarsely, and a backward pass makes
// sure that the peak does not lie before the start. Intervals that are high enough to hide the peak
// are then bisected until they are narrow.

#include "shatter/peak_search.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace topoforge {
namespace {

using Measure = std::function<double(std::size_t)>;

/// The first step is all edges over this, which is the paper's epsilon of 0.005.
constexpr std::size_t paper_step = 200;
/// A step is at least the edges so far over the first of these, and at most over the second, or
/// over the third once the curve is far below its peak.
constexpr std::size_t finest_step = 16;
constexpr std::size_t cautious_step = 10;
constexpr std::size_t coarsest_step = 3;
/// High intervals are bisected down to their edges over the first of these, and the two beside the
/// peak down to their edges over the second.
constexpr std::size_t near_resolution = 50;
constexpr std::size_t peak_resolution = 500;

/// A stage with this share of the highest diameter may lie next to a higher one.
constexpr double near_peak = 0.8;
constexpr double far_below_peak = 0.45;

/// Smaller stages cost too little to be worth skipping.
constexpr std::size_t least_edges_to_stride = 1 << 15;

/// Whether the curve's last stage is large, and ends a doubling of the edges in which the curve lay
/// flat, or sank gently far below its peak. The graph is then a small world that only grows denser.
bool has_settled(const DiameterCurve& curve, double highest) {
  const auto [stage, diameter] = *curve.rbegin();
  auto earlier = curve.upper_bound(stage / 2);
  if (stage < least_edges_to_stride || earlier == curve.begin()) return false;
  const double most_above = diameter < far_below_peak * highest ? 1.5 : 1.01;
  return std::all_of(--earlier, curve.end(), [&, last = diameter](const auto& point) {
    return point.second >= 0.97 * last && point.second <= most_above * last;
  });
}

/// The next of the stages that halve the edges again and again. Their sum is only twice the edges.
std::size_t next_halving(std::size_t stage, std::size_t total) {
  std::size_t next = total;
  while (next / 2 > stage + stage / coarsest_step) next /= 2;
  return next;
}

void walk_forward(DiameterCurve& curve, std::size_t total, std::size_t first,
                  const Measure& measure) {
  std::size_t step = std::max<std::size_t>(total / paper_step, 1);
  double previous = curve[first] = measure(first);
  double highest = previous;
  for (std::size_t stage = first; stage < total;) {
    // A dip in a bumpy curve is no proof that the peak is past.
    const std::size_t coarsest =
        previous < far_below_peak * highest ? coarsest_step : cautious_step;
    step = std::max<std::size_t>(std::clamp(step, stage / finest_step, stage / coarsest), 1);
    stage =
        has_settled(curve, highest) ? next_halving(stage, total) : std::min(total, stage + step);
    const double diameter = curve[stage] = measure(stage);
    highest = std::max(highest, diameter);
    if (diameter - previous >= 1) {
      step /= 2;
    } else if (diameter - previous <= -1 || diameter < near_peak * highest) {
      // The paper doubles only on a fall of a whole hop, which a small world's tail never shows.
      step *= 2;
    }
    previous = diameter;
  }
}

void walk_back(DiameterCurve& curve, const Measure& measure) {
  while (curve.begin()->first > 1 && curve.begin()->second >= near_peak * peak_of(curve)->second) {
    const std::size_t first = curve.begin()->first;
    const std::size_t stage = first - std::max<std::size_t>(first / 4, 1);
    curve[stage] = measure(stage);
  }
}

/// The largest change of the diameter over an interval and the two on either side.
double roughness_at(const DiameterCurve& curve, DiameterCurve::const_iterator left) {
  for (int back = 0; back < 2 && left != curve.begin(); ++back) --left;
  double largest = 0;
  for (int count = 0; count < 5 && std::next(left) != curve.end(); ++count, ++left) {
    largest = std::max(largest, std::abs(std::next(left)->second - left->second));
  }
  return largest;
}

/// The middles of the intervals that are still too wide for how high they lie.
std::vector<std::size_t> stages_to_refine(const DiameterCurve& curve) {
  const auto peak = peak_of(curve);
  // Runs of a larger graph agree more closely, about as the cube root of its edges at the peak.
  const auto sharpness = static_cast<std::size_t>(std::max(1.0, std::cbrt(peak->first) / 50));
  std::vector<std::size_t> middles;
  for (auto left = curve.begin(), right = std::next(left); right != curve.end(); left = right++) {
    if (std::max(left->second, right->second) < near_peak * peak->second) continue;
    // A curve that lies flat at the whole graph's diameter, as a star's does, hides no peak.
    const auto is_flat = [&](double diameter) {
      return std::abs(diameter / curve.rbegin()->second - 1) < 0.01;
    };
    if (is_flat(left->second) && is_flat(right->second)) continue;
    // That finer search is spared where the curve is too smooth to reach the peak.
    const bool is_smooth =
        std::max(left->second, right->second) + 2 * roughness_at(curve, left) < peak->second;
    const std::size_t resolution =
        (is_smooth ? 1 : sharpness) *
        (left == peak || right == peak ? peak_resolution : near_resolution);
    const std::size_t width = right->first - left->first;
    if (width > std::max<std::size_t>(right->first / resolution, 1)) {
      middles.push_back(left->first + width / 2);
    }
  }
  return middles;
}

}  // namespace

DiameterCurve::const_iterator peak_of(const DiameterCurve& curve) {
  return std::ranges::max_element(curve, {}, &DiameterCurve::value_type::second);
}

DiameterCurve search_peak(std::size_t total_edges, std::size_t first_stage,
                          const Measure& diameter_at) {
  DiameterCurve curve;
  walk_forward(curve, total_edges, std::clamp<std::size_t>(first_stage, 1, total_edges),
               diameter_at);
  walk_back(curve, diameter_at);
  for (auto stages = stages_to_refine(curve); !stages.empty(); stages = stages_to_refine(curve)) {
    for (const std::size_t stage : stages) curve[stage] = diameter_at(stage);
  }
  return curve;
}

}  // namespace topoforge
