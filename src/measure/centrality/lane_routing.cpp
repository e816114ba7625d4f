// Brandes's two passes for 16 sources at once, each in one lane of a row of floats. In a small
// world the sources reach a node at only a few different distances, so most of them cross each arc
// together, and one vector operation does the work of many. Nothing is fused or summed in an order
// of the processor's choosing, and so all instruction sets give the same bits.
//
// Highway compiles this file once for each instruction set, by including it again.

#include "measure/centrality/lane_routing.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>

// A row is held in an array of vectors, which the sizeless vectors of these targets cannot form.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "measure/centrality/lane_routing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoforge::HWY_NAMESPACE {
namespace {

namespace simd = hwy::HWY_NAMESPACE;
using Floats = simd::CappedTag<float, source_lanes>;
using Vector = simd::Vec<Floats>;
constexpr std::size_t width = simd::MaxLanes(Floats());
constexpr std::size_t parts = source_lanes / width;

using Row = std::array<float, source_lanes>;
/// A bit for each lane.
using Lanes = std::uint16_t;

HWY_INLINE Vector constant(float value) {
  return simd::Set(Floats(), value);
}
HWY_INLINE Vector load(const Row& row, std::size_t part) {
  return simd::LoadU(Floats(), &row[part * width]);
}
HWY_INLINE void store(Vector vector, Row& row, std::size_t part) {
  simd::StoreU(vector, Floats(), &row[part * width]);
}

HWY_INLINE simd::Mask<Floats> mask_of(Lanes lanes, std::size_t part) {
  const auto bits = static_cast<Lanes>(lanes >> part * width & ((1U << width) - 1));
  const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(bits),
                                          static_cast<std::uint8_t>(bits >> 8)};
  return simd::LoadMaskBits(Floats(), bytes.data());
}

HWY_INLINE void add_lanes(Lanes lanes, const Row& from, Row& to) {
  for (std::size_t part = 0; part < parts; ++part) {
    const Vector more = simd::IfThenElseZero(mask_of(lanes, part), load(from, part));
    store(simd::Add(load(to, part), more), to, part);
  }
}

template <class Tag>
HWY_INLINE float sum_by_halves(Tag tag, simd::Vec<Tag> vector) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (simd::MaxLanes(Tag()) > 1) {
    const simd::Half<Tag> half;
    return sum_by_halves(half,
                         simd::Add(simd::LowerHalf(half, vector), simd::UpperHalf(half, vector)));
  }
#endif
  static_cast<void>(tag);
  return simd::GetLane(vector);
}

/// Adds the upper half of a row to the lower until one lane is left.
HWY_INLINE float sum_of(std::array<Vector, parts> row) {
  for (std::size_t half = parts / 2; half > 0; half /= 2) {
    for (std::size_t part = 0; part < half; ++part)
      row[part] = simd::Add(row[part], row[part + half]);
  }
  return sum_by_halves(Floats(), row[0]);
}

/// ln x for x >= 1, to single precision: the exponent, and the series of artanh for the mantissa.
HWY_INLINE Vector logarithm(Vector value) {
  const simd::RebindToSigned<Floats> integers;
  const auto bits = simd::Sub(simd::BitCast(integers, value), simd::Set(integers, 127 << 23));
  const Vector exponent = simd::ConvertTo(Floats(), simd::ShiftRight<23>(bits));
  const Vector fraction = simd::ConvertTo(Floats(), simd::And(bits, simd::Set(integers, 0x7fffff)));
  const Vector z = simd::Div(fraction, simd::Add(fraction, constant(0x1p24F)));
  Vector series = constant(2.0F / 11);
  for (const float term : {2.0F / 9, 2.0F / 7, 2.0F / 5, 2.0F / 3, 2.0F})
    series = simd::Add(simd::Mul(series, simd::Mul(z, z)), constant(term));
  return simd::Add(simd::Mul(exponent, constant(std::numbers::ln2_v<float>)), simd::Mul(z, series));
}

class LaneRouter {
 public:
  LaneRouter(const Adjacency& adjacency, std::span<const Count> target_weights)
      : adjacency_(adjacency),
        target_weights_(target_weights),
        paths_(adjacency.size()),
        onward_(paths_.size()),
        unseen_(paths_.size()),
        arriving_(paths_.size(), 0),
        steps_(steps_per_sift + paths_.size()) {}

  /// False, with nothing added, if the paths are too many.
  bool add_traffic(std::span<const WeightedSource> sources, Traffic& traffic) {
    Row weights{};
    for (std::size_t lane = 0; lane < sources.size(); ++lane)
      weights[lane] = static_cast<float>(sources[lane].weight);
    count_paths(sources);
    if (!add_log_paths(weights, traffic.log_paths)) return false;
    std::ranges::fill(onward_, Row{});
    for (std::size_t level = levels_.size() - 2; level-- > 1;) {
      weigh_level(level + 1, weights);
      for_each_step<true>(level, traffic.arc_loads.data());
      for (const Visit visit : visits_at(level + 1)) arriving_[visit.node] = 0;
    }
    return true;
  }

 private:
  /// A node, with the lanes that reach it at one distance.
  struct Visit {
    NodeId node;
    Lanes lanes;
  };
  /// An arc that some lanes of a visit take. The visit is counted from the start of its level.
  struct Step {
    Count arc;
    Count visit;
  };
  static constexpr std::size_t steps_per_sift = 256;
  static constexpr std::size_t cached_nodes = 50'000;
  static constexpr std::size_t lookahead = 8;

  [[nodiscard]] std::span<const Visit> visits_at(std::size_t level) const {
    return std::span(visits_).subspan(levels_[level], levels_[level + 1] - levels_[level]);
  }

  void count_paths(std::span<const WeightedSource> sources) {
    std::ranges::fill(paths_, Row{});
    std::ranges::fill(unseen_, ~0);
    visits_.clear();
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      paths_[sources[lane].node][lane] = 1;
      visits_.push_back({sources[lane].node, static_cast<Lanes>(1U << lane)});
    }
    levels_ = {0};
    while (levels_.back() < visits_.size()) {
      const std::size_t level = levels_.size() - 1;
      levels_.push_back(visits_.size());
      for (const auto [node, lanes] : visits_at(level)) unseen_[node] ^= lanes;
      visit_count_ = visits_.size();
      visits_.resize(visit_count_ + paths_.size() + 1);  // Room for each node, and one to spare.
      for_each_step<false>(level, nullptr);
      visits_.resize(visit_count_);
      for (Visit& visit : std::span(visits_).subspan(levels_.back()))
        visit.lanes = std::exchange(arriving_[visit.node], 0);
    }
  }

  bool add_log_paths(const Row& weights, double& total) const {
    Vector most = constant(0);
    double sum = 0;
    for (std::size_t node = 0; node < paths_.size(); ++node) {
      std::array<Vector, parts> terms;
      for (std::size_t part = 0; part < parts; ++part) {
        const Vector paths = simd::Max(load(paths_[node], part), constant(1));
        most = simd::Max(most, paths);
        terms[part] = simd::Mul(load(weights, part), logarithm(paths));
      }
      sum += target_weights_[node] * static_cast<double>(sum_of(terms));
    }
    if (!simd::AllTrue(Floats(), simd::Lt(most, constant(1e30F)))) return false;
    total += sum;
    return true;
  }

  /// Makes a level ready for the one before it. Its counts of paths are no longer needed, and give
  /// way to the load that each path puts on its last arc.
  void weigh_level(std::size_t level, const Row& weights) {
    const LevelWeights<float> factors(level);
    for (const auto [node, lanes] : visits_at(level)) {
      arriving_[node] = lanes;
      const Vector target_weight = constant(static_cast<float>(target_weights_[node]));
      for (std::size_t part = 0; part < parts; ++part) {
        const Vector paths = load(paths_[node], part);
        const Vector onward = load(onward_[node], part);
        const Vector ending = simd::Div(simd::Mul(target_weight, load(weights, part)), paths);
        const Vector loaded = simd::Add(simd::Mul(ending, constant(factors.load_of_ending)),
                                        simd::Mul(onward, constant(factors.load_of_onward)));
        const Vector passed = simd::Add(simd::Mul(ending, constant(factors.passed_of_ending)),
                                        simd::Mul(onward, constant(factors.passed_of_onward)));
        store(simd::IfThenElse(mask_of(lanes, part), loaded, paths), paths_[node], part);
        store(simd::IfThenElse(mask_of(lanes, part), passed, onward), onward_[node], part);
      }
    }
  }

  /// Lists, without a branch, the arcs from the next visits that some lane can take. Advances
  /// `visit`, and returns how many steps there are.
  HWY_INLINE std::size_t sift_arcs(std::span<const Visit> visits, Count& visit, const Lanes* open) {
    const Count* const starts = adjacency_.starts.data();
    const NodeId* const neighbours = adjacency_.values.data();
    Step* const steps = steps_.data();
    std::size_t count = 0;
    for (; visit < visits.size() && count < steps_per_sift; ++visit) {
      if (paths_.size() > cached_nodes && visit + 3 * lookahead < visits.size()) {
        prefetch_line(starts + visits[visit + 3 * lookahead].node);
        const NodeId later = visits[visit + 2 * lookahead].node;
        prefetch_line(neighbours + starts[later]);
        prefetch_line(&paths_[later]);
      }
      const auto [node, lanes] = visits[visit];
      for (Count arc = starts[node], stop = starts[node + 1]; arc < stop; ++arc) {
        steps[count] = {arc, visit};
        count += std::size_t{(lanes & open[neighbours[arc]]) != 0};
      }
    }
    return count;
  }

  /// Takes the arcs from a level to the next: forward to count paths, or back to add up `loads`.
  template <bool IsBack>
  void for_each_step(std::size_t level, double* loads) {
    const Lanes* const open = IsBack ? arriving_.data() : unseen_.data();
    const NodeId* const neighbours = adjacency_.values.data();
    const std::span<const Visit> visits = visits_at(level);
    const Step* const steps = steps_.data();
    Row* const paths = paths_.data();
    Row* const onward = onward_.data();
    const bool is_large = paths_.size() > cached_nodes;
    for (Count visit = 0; visit < visits.size();) {
      const std::size_t count = sift_arcs(visits, visit, open);
      for (std::size_t index = 0; index < count; ++index) {
        if (is_large && index + 2 * lookahead < count) {
          const Step later = steps[index + 2 * lookahead];
          prefetch_line(paths + neighbours[later.arc]);
          if (IsBack) prefetch_line(onward + neighbours[later.arc]);
          if (IsBack) prefetch_line(onward + visits[later.visit].node);
          if (IsBack) prefetch_line(loads + later.arc);
        }
        const Count arc = steps[index].arc;
        const NodeId from = visits[steps[index].visit].node;
        const NodeId to = neighbours[arc];
        const Lanes lanes = visits[steps[index].visit].lanes & open[to];
        if constexpr (IsBack) {
          add_lanes(lanes, onward[to], onward[from]);
          std::array<Vector, parts> terms;
          for (std::size_t part = 0; part < parts; ++part) {
            terms[part] = simd::IfThenElseZero(
                mask_of(lanes, part), simd::Mul(load(paths[from], part), load(paths[to], part)));
          }
          loads[arc] += static_cast<double>(sum_of(terms));
        } else {
          add_lanes(lanes, paths[from], paths[to]);
          visits_[visit_count_].node = to;
          visit_count_ += std::size_t{arriving_[to] == 0};
          arriving_[to] |= lanes;
        }
      }
    }
  }

  const Adjacency& adjacency_;
  std::span<const Count> target_weights_;
  /// Each node's shortest paths from the source, until weigh_level() replaces them.
  Buffer<Row> paths_;
  /// The traffic that one such path carries beyond the node.
  Buffer<Row> onward_;
  Buffer<Lanes> unseen_;
  /// The lanes that reach each node in the level after the present one.
  Buffer<Lanes> arriving_;
  Buffer<Visit> visits_;
  std::size_t visit_count_ = 0;
  /// Where each distance starts in visits_, and the end.
  std::vector<std::size_t> levels_;
  Buffer<Step> steps_;
};

std::size_t route_batches(const Adjacency& adjacency, std::span<const WeightedSource> sources,
                          std::span<const Count> target_weights, Traffic& traffic) {
  LaneRouter router(adjacency, target_weights);
  std::size_t done = 0;
  while (done < sources.size()) {
    const std::size_t count = std::min(source_lanes, sources.size() - done);
    if (!router.add_traffic(sources.subspan(done, count), traffic)) break;
    done += count;
  }
  return done;
}

}  // namespace
}  // namespace topoforge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoforge {

HWY_EXPORT(route_batches);

std::size_t route_in_lanes(const Adjacency& adjacency, std::span<const WeightedSource> sources,
                           std::span<const Count> target_weights, Traffic& traffic) {
  return HWY_DYNAMIC_DISPATCH(route_batches)(adjacency, sources, target_weights, traffic);
}

}  // namespace topoforge
#endif
