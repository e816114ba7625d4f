// The inner loops of Balls, which keep a row in vector registers while its neighbours' rows are
// merged into it. Their time goes to cache misses, and so they prefetch.
//
// Highway compiles this file once for each instruction set, by including it again.

#include "measure/distance/ball_kernels.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "measure/distance/hyperloglog.hpp"

// A row is held in an array of vectors, which the sizeless vectors of these targets cannot form.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "measure/distance/ball_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoforge::HWY_NAMESPACE {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

/// Where the rows take more than this, they are fetched ahead.
constexpr std::size_t cached_bytes = 1 << 22;

/// A row in vector registers.
template <Sketch Kind>
class Row {
 public:
  static constexpr std::size_t bytes = row_bytes(Kind);

  HWY_INLINE explicit Row(const std::uint8_t* row) {
    for (std::size_t part = 0; part < parts; ++part) vectors_[part] = load(row, part);
  }

  HWY_INLINE void merge(const std::uint8_t* row) {
    for (std::size_t part = 0; part < parts; ++part) {
      if constexpr (Kind == Sketch::hyperloglog) {
        vectors_[part] = simd::Max(vectors_[part], load(row, part));
      } else {
        vectors_[part] = simd::Or(vectors_[part], load(row, part));
      }
    }
  }

  [[nodiscard]] HWY_INLINE bool equals(const std::uint8_t* row) const {
    auto difference = simd::Zero(Tag());
    for (std::size_t part = 0; part < parts; ++part) {
      difference = simd::Or(difference, simd::Xor(vectors_[part], load(row, part)));
    }
    return simd::AllTrue(Tag(), simd::Eq(difference, simd::Zero(Tag())));
  }

  HWY_INLINE void store(std::uint8_t* row) const {
    for (std::size_t part = 0; part < parts; ++part) {
      simd::StoreU(vectors_[part], Tag(), row + part * lanes);
    }
  }

 private:
  using Tag = simd::CappedTag<std::uint8_t, bytes>;
  static constexpr std::size_t lanes = simd::MaxLanes(Tag());
  static constexpr std::size_t parts = bytes / lanes;

  static HWY_INLINE simd::Vec<Tag> load(const std::uint8_t* row, std::size_t part) {
    return simd::LoadU(Tag(), row + part * lanes);
  }

  std::array<simd::Vec<Tag>, parts> vectors_;
};

HWY_INLINE double estimate_size(const std::uint8_t* registers) {
  const simd::CappedTag<std::uint32_t, 16> words;
  const simd::Rebind<std::uint8_t, decltype(words)> bytes;
  const auto top = simd::Set(words, 1U << top_register);
  auto terms = simd::Zero(words);
  const simd::CappedTag<std::uint8_t, widest_row> wide;
  std::size_t zeros = 0;
  for (std::size_t index = 0; index < widest_row; index += simd::Lanes(wide)) {
    zeros +=
        simd::CountTrue(wide, simd::Eq(simd::LoadU(wide, registers + index), simd::Zero(wide)));
  }
  for (std::size_t index = 0; index < widest_row; index += simd::Lanes(words)) {
    const auto ranks = simd::PromoteTo(words, simd::LoadU(bytes, registers + index));
    terms = simd::Add(terms, simd::Shr(top, ranks));
  }
  const std::uint32_t sum = simd::GetLane(simd::SumOfLanes(words, terms));
  return hyperloglog_estimate(zeros, sum / double{1 << top_register});
}

template <Sketch Kind>
HWY_INLINE double growth(const std::uint8_t* before, const std::uint8_t* after) {
  if constexpr (Kind == Sketch::hyperloglog) {
    return estimate_size(after) - estimate_size(before);
  } else {
    int new_bits = 0;
    for (std::size_t index = 0; index < row_bytes(Kind); index += sizeof(std::uint64_t)) {
      std::uint64_t old_word = 0;
      std::uint64_t new_word = 0;
      std::memcpy(&old_word, before + index, sizeof old_word);
      std::memcpy(&new_word, after + index, sizeof new_word);
      new_bits += __builtin_popcountll(old_word ^ new_word);
    }
    return new_bits;
  }
}

template <Sketch Kind>
std::size_t pull(const BallRows& rows, NodeId begin, NodeId end, NodeId* grown) {
  constexpr std::size_t width = Row<Kind>::bytes;
  constexpr Count lookahead = 48;
  const Count* starts = rows.graph->out().starts.data();
  const NodeId* neighbours = rows.graph->out().values.data();
  const std::uint8_t* now = rows.now;
  std::uint8_t* next = rows.next;
  const Row<Kind> full_row(rows.full_row);
  const Count last_arc = starts[end] - 1;
  std::size_t count = 0;
  for (NodeId node = begin; node < end; ++node) {
    const std::uint8_t* own = now + node * width;
    if (full_row.equals(own)) continue;
    Row<Kind> row(own);
    for (Count arc = starts[node], stop = starts[node + 1]; arc < stop; ++arc) {
      prefetch_line(now + neighbours[std::min(arc + lookahead, last_arc)] * width);
      row.merge(now + neighbours[arc] * width);
    }
    const bool grew = !row.equals(own);
    row.store(next + node * width);
    grown[count] = node;
    count += std::size_t{grew};
  }
  return count;
}

template <Sketch Kind>
std::size_t push(const BallRows& rows, std::span<const NodeId> frontier, NodeId* grown) {
  constexpr std::size_t width = Row<Kind>::bytes;
  const Count* starts = rows.graph->in().starts.data();
  const NodeId* neighbours = rows.graph->in().values.data();
  const std::uint8_t* now = rows.now;
  std::uint8_t* next = rows.next;
  std::uint8_t* listed = rows.listed;
  std::size_t count = 0;
  constexpr std::size_t step = 4;
  const bool looks_ahead = width * rows.graph->node_count() > cached_bytes;
  for (std::size_t place = 0; place < frontier.size(); ++place) {
    if (looks_ahead && place + 3 * step < frontier.size()) {
      prefetch_line(starts + frontier[place + 3 * step]);
      prefetch_line(neighbours + starts[frontier[place + 2 * step]]);
      const NodeId soon = frontier[place + step];
      prefetch_line(now + soon * width);
      for (Count arc = starts[soon], stop = std::min(starts[soon + 1], arc + 16); arc < stop;
           ++arc) {
        prefetch_line(next + neighbours[arc] * width);
      }
    }
    const NodeId node = frontier[place];
    const Row<Kind> own(now + node * width);
    for (Count arc = starts[node], stop = starts[node + 1]; arc < stop; ++arc) {
      const NodeId neighbour = neighbours[arc];
      std::uint8_t* target = next + neighbour * width;
      Row<Kind> row = own;
      row.merge(target);
      const auto grew = static_cast<std::uint8_t>(!row.equals(target));
      const std::uint8_t was_listed = listed[neighbour];
      row.store(target);
      listed[neighbour] = was_listed | grew;
      grown[count] = neighbour;
      count += std::size_t{grew > was_listed};
    }
  }
  return count;
}

template <Sketch Kind>
RoundTotals commit(const BallRows& rows, std::span<const NodeId> grown, double radius,
                   std::span<const double> weights, std::span<NodeReach> reach) {
  constexpr std::size_t width = Row<Kind>::bytes;
  const Count* starts = rows.graph->in().starts.data();
  std::uint8_t* now = rows.now;
  const std::uint8_t* next = rows.next;
  std::uint8_t* listed = rows.listed;
  const double multiplicity = rows.multiplicity;
  RoundTotals totals;
  constexpr std::size_t lookahead = 12;
  const bool looks_ahead = width * rows.graph->node_count() > cached_bytes;
  for (std::size_t place = 0; place < grown.size(); ++place) {
    if (looks_ahead && place + lookahead < grown.size()) {
      const NodeId soon = grown[place + lookahead];
      prefetch_line(now + soon * width);
      prefetch_line(next + soon * width);
      if (!reach.empty()) prefetch_line(&reach[soon]);
      prefetch_line(starts + soon);
    }
    const NodeId node = grown[place];
    const double gain = multiplicity * growth<Kind>(now + node * width, next + node * width);
    Row<Kind>(next + node * width).store(now + node * width);
    listed[node] = 0;
    if (!reach.empty()) {
      reach[node].reached += gain;
      reach[node].distance_sum += gain * radius;
    }
    totals.pairs += weights.empty() ? gain : gain * weights[node];
    totals.arcs += starts[node + 1] - starts[node];
  }
  return totals;
}

template <Sketch Kind>
constexpr BallKernels kernels_of{pull<Kind>, push<Kind>, commit<Kind>};

void choose_kernels(Sketch sketch, BallKernels& kernels) {
  if (sketch == Sketch::bits64) kernels = kernels_of<Sketch::bits64>;
  if (sketch == Sketch::bits512) kernels = kernels_of<Sketch::bits512>;
  if (sketch == Sketch::hyperloglog) kernels = kernels_of<Sketch::hyperloglog>;
}

}  // namespace
}  // namespace topoforge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoforge {

HWY_EXPORT(choose_kernels);

BallKernels ball_kernels(Sketch sketch) {
  BallKernels kernels{};
  HWY_DYNAMIC_DISPATCH(choose_kernels)(sketch, kernels);
  return kernels;
}

}  // namespace topoforge
#endif
