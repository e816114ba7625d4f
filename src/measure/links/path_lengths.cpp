// The lengths of shortest paths, without a table of all pairs. Each batch of sources adds its
// distances to a fine histogram. That tells in which bin the 95th percentile lies, and a second
// round of searches keeps only that bin's lengths to find it exactly.
//
// A large graph is searched from eight independent samples of its nodes, whose spread gives the
// errors. Paths from the middle of a map are far shorter than those from its rim, so each sample
// is spread evenly over the nodes' mean distances from a few pilot sources.

#include "measure/links/path_lengths.hpp"

#include <bit>
#include <numeric>

#include "base/random.hpp"
#include "measure/links/contraction.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

constexpr std::size_t lanes = Contraction::lanes;
using Row = Contraction::Distances;

/// Bins by a double's leading bits, for 40 doublings below the longest possible path. The first
/// also takes all that is shorter, and the last has the pairs without a path.
class Bins {
 public:
  static constexpr std::int64_t count = 40 * 128 + 2;

  explicit Bins(double longest) : first_(std::max<std::int64_t>(0, key_of(longest) + 3 - count)) {}

  [[nodiscard]] std::size_t of(double length) const {
    return static_cast<std::size_t>(
        std::clamp<std::int64_t>(key_of(length) - first_, 0, count - 1));
  }
  [[nodiscard]] double start(std::size_t bin) const {
    return bin == 0 ? 0 : std::bit_cast<double>((first_ + static_cast<std::int64_t>(bin)) << shift);
  }

 private:
  static constexpr int shift = 52 - 7;
  static std::int64_t key_of(double length) { return std::bit_cast<std::int64_t>(length) >> shift; }

  std::int64_t first_;
};

struct Tally {
  std::vector<std::uint64_t> pairs_in = std::vector<std::uint64_t>(Bins::count);
  double sum = 0;
  double links = 0;
  double beaten_links = 0;

  void operator+=(const Tally& other) {
    std::ranges::transform(pairs_in, other.pairs_in, pairs_in.begin(), std::plus());
    sum += other.sum;
    links += other.links;
    beaten_links += other.beaten_links;
  }
  [[nodiscard]] std::uint64_t pairs() const {
    return std::reduce(pairs_in.begin(), pairs_in.end() - 1);
  }
  /// The bin of the 95th percentile, and how many of its pairs lie below that. Needs a pair.
  [[nodiscard]] std::pair<std::size_t, std::uint64_t> locate_percentile() const {
    std::uint64_t below = divide_up(19 * pairs(), 20) - 1;
    std::size_t bin = 0;
    while (below >= pairs_in[bin]) below -= pairs_in[bin++];
    return {bin, below};
  }
};

struct Lengths {
  std::vector<double> values;

  void operator+=(const Lengths& other) {
    values.insert(values.end(), other.values.begin(), other.values.end());
  }
};

class PathSearch {
 public:
  PathSearch(NodeId node_count, std::span<const Edge> links, std::span<const double> lengths)
      : graph_(node_count, links, lengths),
        bins_(std::min(std::reduce(lengths.begin(), lengths.end()), 1e300)),
        links_(group_by_key<std::pair<NodeId, double>>(
            links.size(), node_count, [&](std::size_t link, const auto& emit) {
              const auto [low, high] = canonical(
                  {graph_.rank_of(links[link].source), graph_.rank_of(links[link].target)}, false);
              emit(low, {high, lengths[link]});
            })) {}

  [[nodiscard]] std::size_t cost() const { return 1 + graph_.cost(); }

  [[nodiscard]] PathLengths from_all_nodes() const {
    const std::vector<NodeId> sources = Partition::singletons(graph_.size()).block_of;
    const Tally tally = tally_from(sources, true);
    if (tally.pairs() == 0) return {};
    PathLengths found = figures_of(tally);
    const auto [bin, below] = tally.locate_percentile();
    const double low = bins_.start(bin);
    const double high = bins_.start(bin + 1);
    auto in_bin = search<Lengths>(sources, true, [&](Lengths& kept, auto /*batch*/, auto rows) {
      for (const Row& row : rows) {
        for (const double length : row) {
          if (length >= low && length < high) kept.values.push_back(length);
        }
      }
    });
    const auto nth = in_bin.values.begin() + static_cast<std::ptrdiff_t>(below);
    std::ranges::nth_element(in_bin.values, nth);
    found.percentile_95 = {*nth};
    return found;
  }

  [[nodiscard]] PathLengths from_samples(std::size_t source_count, Seed seed) const {
    constexpr std::size_t replicates = 8;
    const std::size_t size = lanes * divide_up(source_count, lanes * replicates);
    Random random(seed);
    const std::vector<NodeId> nodes = nodes_from_middle_to_rim(std::min(size, 4 * lanes), random);
    std::vector<Tally> tallies(replicates);
    parallel_for(replicates, [&](std::size_t replicate) {
      Random own(derive_seed(seed, replicate));
      std::vector<NodeId> sources;
      for (std::size_t stretch = 0; stretch < size; ++stretch)
        sources.push_back(nodes[(stretch * nodes.size() + own.below(nodes.size())) / size]);
      tallies[replicate] = tally_from(sources, false);
    });
    Tally all;
    for (const Tally& tally : tallies) all += tally;
    PathLengths found = figures_of(all);
    for (const auto figure :
         {&PathLengths::mean, &PathLengths::percentile_95, &PathLengths::beaten_links}) {
      Moments values;
      for (const Tally& tally : tallies) {
        const double value = (figures_of(tally).*figure).value;
        if (!std::isnan(value)) values.add(value);
      }
      (found.*figure).standard_error = values.standard_error();
    }
    return found;
  }

 private:
  /// Adds up what `visit(sum, batch, rows)` makes of each batch of sources. The rows end with that
  /// of the highest rank. Those of a source to itself are infinite, and if each pair `counts_once`,
  /// so are those to lower ranks.
  template <class Sum, class Visit>
  [[nodiscard]] Sum search(std::span<const NodeId> sources, bool counts_once,
                           const Visit& visit) const {
    const std::size_t chunk_size = lanes * divide_up(2'000'000, lanes * cost());
    return parallel_sum(sources.size(), chunk_size, [&](std::size_t begin, std::size_t end) {
      Sum sum;
      Buffer<Row> rows(graph_.size());
      for (; begin < end; begin += lanes) {
        const std::span<const NodeId> batch = sources.subspan(begin, std::min(lanes, end - begin));
        const NodeId lowest = counts_once ? batch[0] : 0;
        graph_.search(batch, lowest, rows);
        for (std::size_t lane = 0; lane < batch.size(); ++lane) {
          for (NodeId node = counts_once ? lowest : batch[lane]; node <= batch[lane]; ++node)
            rows[node][lane] = INFINITY;
        }
        visit(sum, batch, std::span<const Row>(rows).subspan(lowest));
      }
      return sum;
    });
  }

  [[nodiscard]] Tally tally_from(std::span<const NodeId> sources, bool counts_once) const {
    constexpr double rounding = 1e-9;
    return search<Tally>(sources, counts_once, [&](Tally& tally, auto batch, auto rows) {
      const Bins bins = bins_;
      Row sums{};
      for (const Row& row : rows) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          ++tally.pairs_in[bins.of(row[lane])];
          sums[lane] += row[lane] < INFINITY ? row[lane] : 0;
        }
      }
      const std::size_t lowest = graph_.size() - rows.size();
      for (std::size_t lane = 0; lane < batch.size(); ++lane) {
        tally.sum += sums[lane];
        tally.links += links_.size_of(batch[lane]);
        for (const auto& [other, length] : links_[batch[lane]])
          tally.beaten_links += rows[other - lowest][lane] < (1 - rounding) * length;
      }
    });
  }

  /// The percentile is interpolated within its bin.
  [[nodiscard]] PathLengths figures_of(const Tally& tally) const {
    if (tally.pairs() == 0) return {};
    const auto [bin, below] = tally.locate_percentile();
    PathLengths found{
        {ratio(tally.sum, tally.pairs())},
        {std::lerp(bins_.start(bin), bins_.start(bin + 1), ratio(below, tally.pairs_in[bin]))},
        {ratio(tally.beaten_links, tally.links)}};
    for (std::size_t index = 0; index + 1 < Bins::count; ++index) {
      if (tally.pairs_in[index] > 0)
        found.histogram.push_back({bins_.start(index), static_cast<double>(tally.pairs_in[index])});
    }
    return found;
  }

  [[nodiscard]] std::vector<NodeId> nodes_from_middle_to_rim(std::size_t pilots,
                                                             Random& random) const {
    std::vector<std::pair<double, NodeId>> sums(graph_.size());
    const auto search_from_pilots = [&, seed = random()](std::size_t batch) {
      Random own(derive_seed(seed, batch));
      std::array<NodeId, lanes> sources;
      for (NodeId& source : sources) source = own.below(graph_.size());
      Buffer<Row> rows(graph_.size());
      graph_.search(sources, 0, rows);
      return rows;
    };
    parallel_in_order(pilots / lanes, thread_count(), search_from_pilots,
                      [&](std::size_t /*batch*/, const Buffer<Row>& rows) {
                        for (NodeId node = 0; node < rows.size(); ++node) {
                          sums[node] = {
                              std::reduce(rows[node].begin(), rows[node].end(), sums[node].first),
                              node};
                        }
                      });
    std::ranges::sort(sums);
    std::vector<NodeId> nodes(sums.size());
    std::ranges::transform(sums, nodes.begin(), [](const auto& sum) { return sum.second; });
    return nodes;
  }

  Contraction graph_;
  Bins bins_;
  /// Each link at its end of lower rank, so that no hub has many.
  Groups<std::pair<NodeId, double>> links_;
};

}  // namespace

PathLengths measure_path_lengths(NodeId node_count, std::span<const Edge> links,
                                 std::span<const double> lengths,
                                 const PathLengthOptions& options) {
  constexpr std::size_t work_limit = 1'000'000'000;
  constexpr std::size_t least_sources = 64;
  const PathSearch search(node_count, links, lengths);
  const std::size_t sources = std::max(
      least_sources, options.most_sources > 0 ? options.most_sources : work_limit / search.cost());
  if (node_count <= sources) return search.from_all_nodes();
  return search.from_samples(std::min<std::size_t>(sources, 2048), options.seed);
}

Estimate mean_direct_distance(const Places& places, Seed seed, std::size_t most_pairs) {
  const auto nodes = static_cast<NodeId>(places.of_node.size());
  const std::size_t pairs = std::size_t{nodes} * (nodes - 1) / 2;
  if (pairs <= most_pairs) {
    double sum = 0;
    for (NodeId node = 0; node < nodes; ++node) {
      for (NodeId other = 0; other < node; ++other) sum += places.distance(node, other);
    }
    return {ratio(sum, pairs)};
  }
  Random random(seed);
  Moments distances;
  for (std::size_t pair = 0; pair < most_pairs; ++pair) {
    const auto node = static_cast<NodeId>(pair * nodes / most_pairs);
    distances.add(places.distance(node, (node + 1 + random.below(nodes - 1)) % nodes));
  }
  return {distances.mean(), distances.standard_error()};
}

}  // namespace topoforge
