// Histograms that reveal no single value. Their cells lie on a fixed logarithmic grid, which suits
// heavy tails and does not depend on the data. Real data also has spikes, such as the 60 bytes of
// a lone packet, and a value that many share gets a row of its own.

#include "model/attributes/histograms.hpp"

#include <tsl/robin_map.h>

#include <algorithm>
#include <bit>

#include "base/groups.hpp"
#include "base/sort.hpp"

namespace topoforge {
namespace {

/// A value is kept if so many have it, and at least one in so many.
constexpr std::size_t least_sharers = 5;
constexpr std::size_t sharing_odds = 1000;
constexpr std::size_t most_standard_values = 64;

/// Dividing gives the double nearest to a decimal fraction, which multiplying would not.
double times_power_of_ten(double value, int exponent) {
  const double factor = std::pow(10.0, std::abs(exponent));
  return exponent < 0 ? value / factor : value * factor;
}

/// Cell i runs from edge i - 1 up to edge i.
const std::vector<double>& grid_edges() {
  static const std::vector<double> edges = [] {
    std::vector<double> all{-largest_value, 0, largest_value};
    for (int exponent = -31; exponent < 29; ++exponent) {
      for (const int step : {10, 12, 15, 20, 25, 30, 40, 50, 60, 80}) {
        for (const int sign : {-1, 1}) all.push_back(times_power_of_ten(sign * step, exponent));
      }
    }
    std::ranges::sort(all);
    return all;
  }();
  return edges;
}

/// In rising order.
std::vector<double> kept_values(std::span<const Observation> observations, bool are_standard) {
  Buffer<std::uint64_t> bits;
  for (const Observation& observation : observations) {
    if (std::abs(observation.value) <= largest_value && !observation.is_same) {
      bits.push_back(std::bit_cast<std::uint64_t>(observation.value + 0.0));
    }
  }
  sort_keys(bits);
  std::vector<double> kept{0};
  std::vector<double> distinct;
  for (std::size_t first = 0, end = 0; first < bits.size(); first = end) {
    while (end < bits.size() && bits[end] == bits[first]) ++end;
    const auto value = std::bit_cast<double>(bits[first]);
    if (distinct.size() <= most_standard_values) distinct.push_back(value);
    if (end - first >= std::max(least_sharers, bits.size() / sharing_odds)) kept.push_back(value);
  }
  if (are_standard && distinct.size() <= most_standard_values) kept = std::move(distinct);
  std::ranges::sort(kept);
  return kept;
}

}  // namespace

Count grid_cell(double value) {
  const std::vector<double>& edges = grid_edges();
  return static_cast<Count>(std::upper_bound(edges.begin() + 1, edges.end() - 1, value) -
                            edges.begin());
}

Binned bin_values(std::span<const Observation> observations, bool are_standard) {
  const std::vector<double> kept = kept_values(observations, are_standard);
  Histograms bins{{.kind = ValueBin::missing}, {.kind = ValueBin::same}};
  for (const double value : kept) bins.push_back({0, ValueBin::number, value, value, 0});
  const auto last_kept = static_cast<Count>(bins.size() - 1);
  for (std::size_t cell = 1; cell < grid_edges().size(); ++cell) {
    bins.push_back({0, ValueBin::number, grid_edges()[cell - 1], grid_edges()[cell], 0});
  }
  const auto bin_of = [&](const Observation& observation) -> Count {
    if (std::isnan(observation.value)) return 0;
    if (observation.is_same) return 1;
    const auto found = std::ranges::lower_bound(kept, observation.value);
    if (found != kept.end() && *found == observation.value)
      return 2 + static_cast<Count>(found - kept.begin());
    return last_kept + grid_cell(observation.value);
  };

  Binned binned{.row_of = std::vector<Count>(observations.size())};
  parallel_chunks(observations.size(), 1 << 14, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index)
      binned.row_of[index] = bin_of(observations[index]);
  });
  Histograms found;
  tsl::robin_map<std::uint64_t, Count, MixedHash> places;
  for (std::size_t index = 0; index < observations.size(); ++index) {
    Count& row = binned.row_of[index];
    const Count given = observations[index].given;
    const auto [place, is_new] = places.try_emplace(pack_key(given, row), found.size());
    if (is_new) found.emplace_back(bins[row]).given = given;
    ++found[row = place->second].count;
  }
  binned.rows = found;
  std::ranges::sort(binned.rows);
  std::vector<Count> sorted_place;
  for (const ValueBin& bin : found) {
    sorted_place.push_back(
        static_cast<Count>(std::ranges::lower_bound(binned.rows, bin) - binned.rows.begin()));
  }
  for (Count& row : binned.row_of) row = sorted_place[row];
  return binned;
}

std::vector<Count> deal_rows(const Histograms& rows, std::span<const Count> given_of,
                             Random& random) {
  std::vector<Count> row_of(given_of.size());
  if (given_of.empty()) return row_of;
  const Groups<Count> items = group_indices(given_of, std::size_t{std::ranges::max(given_of)} + 1);
  std::vector<Count> dealt;
  for (Count given = 0; given < items.size(); ++given) {
    if (items.size_of(given) == 0) continue;
    auto nearest = std::ranges::lower_bound(rows, given, {}, &ValueBin::given);
    if (nearest == rows.end() ||
        (nearest != rows.begin() && given - nearest[-1].given < nearest->given - given))
      --nearest;
    const std::span own(std::ranges::lower_bound(rows, nearest->given, {}, &ValueBin::given),
                        std::ranges::upper_bound(rows, nearest->given, {}, &ValueBin::given));
    std::uint64_t total = 0;
    for (const ValueBin& bin : own) total += bin.count;
    total = std::max<std::uint64_t>(total, 1);
    // Systematic sampling: the items stand at equal steps along the rows, from a random start.
    const std::uint64_t start = random.below(total);
    std::uint64_t so_far = 0;
    dealt.clear();
    for (const ValueBin& bin : own) {
      so_far += bin.count;
      dealt.resize(
          static_cast<std::size_t>((__uint128_t{so_far} * items.size_of(given) + start) / total),
          static_cast<Count>(&bin - rows.data()));
    }
    random.shuffle(dealt);
    for (std::size_t place = 0; place < dealt.size(); ++place)
      row_of[items[given][place]] = dealt[place];
  }
  return row_of;
}

double draw_value(const ValueBin& bin, bool is_whole, Random& random) {
  if (bin.kind != ValueBin::number) return undefined;
  if (bin.low == bin.high) return bin.low;
  const double size = std::max({std::abs(bin.low), std::abs(bin.high), 1 / largest_value});
  const int shift = is_whole ? 0 : 4 - static_cast<int>(std::ceil(std::log10(size)));
  const auto in_steps = [&](double value) {
    return is_whole ? std::ceil(value) : std::round(times_power_of_ten(value, shift));
  };
  const double low = in_steps(bin.low);
  const double steps = std::floor(low + random.unit() * (in_steps(bin.high) - low));
  return is_whole ? steps : times_power_of_ten(steps, -shift);
}

}  // namespace topoforge
