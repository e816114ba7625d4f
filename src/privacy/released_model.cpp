// Builds a private model. This code has the ledger and never the graph, so whatever it computes is
// as private as the releases are. It estimates the degrees, cuts the nodes into blocks by them,
// asks for the links between those blocks, and counts up a stand-in graph that fits all that.
// Clustering, which such counts do not imply, is released too, as a target for samples.

#include "privacy/released_model.hpp"

#include <algorithm>
#include <numeric>

#include "measure/local/degrees.hpp"
#include "measure/local/triangles.hpp"
#include "model/scores.hpp"
#include "privacy/degree_estimates.hpp"
#include "privacy/queries.hpp"
#include "privacy/stand_in.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// Per cent of epsilon.
struct Shares {
  Count degrees;
  Count degree_counts;
  Count balances;
  Count block_links;
  Count mixing;
  Count clustering;
};

/// Found by trial at an epsilon of 2, on two host graphs, an AS graph and a router graph. Scores
/// change by under a point if a share moves by 10.
struct PrivacyTuning {
  Shares undirected{.degrees = 55, .degree_counts = 7, .block_links = 21, .clustering = 17};
  Shares directed{.degrees = 36,
                  .degree_counts = 6,
                  .balances = 18,
                  .block_links = 23,
                  .mixing = 5,
                  .clustering = 12};
  /// The mean count between two blocks, in scales of its noise.
  double links_per_noise = 12;
  double most_blocks = 64;
  /// The scale of the noise on the mean clustering. More allows a higher cap, which biases less.
  double clustering_noise = 0.01;
  double highest_cap = 10'000;
};
constexpr PrivacyTuning tuning;

/// Blocks of nodes with similar noisy degrees, and about equally many link ends: as many blocks as
/// leave their counts well above the noise. Nodes that mostly receive are kept apart from the rest.
Partition cut_into_blocks(const Release& noisy, std::span<const Count> degrees,
                          const Release& balances, double link_noise) {
  const double ends = std::accumulate(degrees.begin(), degrees.end(), 1.0);
  const double blocks = std::sqrt(ends / (tuning.links_per_noise * std::max(link_noise, 1.0)));
  const double ends_per_block = ends / std::min(blocks, tuning.most_blocks);
  struct OpenBlock {
    BlockId block = no_node;
    double ends = 0;
    std::int64_t last_degree = 0;
  };
  std::array<OpenBlock, 2> sides;
  Partition partition{std::vector<BlockId>(degrees.size())};
  for (const NodeId node : falling_order(noisy.values)) {
    OpenBlock& open = sides[!balances.values.empty() && balances.values[node] < 0 ? 1 : 0];
    // All noisy degrees up to 0 tell the same of a node.
    const std::int64_t degree = std::max<std::int64_t>(noisy.values[node], 0);
    if (open.block == no_node || (open.ends >= ends_per_block && degree < open.last_degree)) {
      open = {.block = partition.blocks++};
    }
    partition.block_of[node] = open.block;
    open.ends += degrees[node];
    open.last_degree = degree;
  }
  return partition;
}

/// The stand-in's bare counts. Its cores and paths say nothing of the real graph, so samples are
/// not held to them.
FittedModel count_up(const LoadedGraph& stand_in, const Partition& partition, ModelKind kind) {
  Model model = build_counts(stand_in, partition, kind).model;
  const Degrees degrees = count_degrees(stand_in.graph);
  Groups<NodeId> blocks = group_indices(partition.block_of, partition.blocks);
  for (BlockId block = 0; block < partition.blocks; ++block) {
    std::ranges::stable_sort(blocks[block], std::greater(), [&](NodeId node) {
      return std::pair(degrees.out[node], degrees.in[node]);
    });
  }
  const double one_block = description_length_if_simple(as_one_block(model));
  return {std::move(model), Partition::from_order(blocks.values).block_of, one_block};
}

/// Targets with about this sum of local clustering. They have the stand-in's degree correlations,
/// which steering to triangles would otherwise move.
Targets targets_for(const EdgeList& stand_in, double clustering) {
  const Graph graph(without_direction(stand_in));
  const std::vector<DegreeClass> classes = sums_by_degree(graph, triangles_per_node(graph));
  // Triangles beyond the stand-in's own go by the law that clustering falls as 1 / degree.
  double nodes = 0;
  double own = 0;
  double by_law = 0;
  for (const DegreeClass& sums : classes) {
    const double weight = clustering_per_triangle(sums.degree);
    nodes += static_cast<double>(sums.nodes);
    own += static_cast<double>(sums.triangles) * weight;
    by_law += static_cast<double>(sums.nodes) * (sums.degree - 1) * weight;
  }
  const double kept = clustering < own ? clustering / own : 1;
  const double added =
      clustering > own && by_law > 0 ? std::min((clustering - own) / by_law, 1.0) : 0;

  Targets targets;
  targets.figures["clustering"] = std::min(clustering / nodes, 1.0);
  const double assortativity = degree_correlations(Graph(stand_in)).assortativity;
  if (!std::isnan(assortativity)) targets.figures["assortativity"] = assortativity;
  const auto most_triangles = static_cast<double>(stand_in.edges.size());
  for (const DegreeClass& sums : classes) {
    const double triangles = kept * ratio(sums.triangles, sums.nodes) + added * (sums.degree - 1);
    targets.by_degree.push_back({sums.degree, ratio(sums.neighbour_degrees, sums.ends()),
                                 std::min(triangles, most_triangles)});
  }
  return targets;
}

}  // namespace

FittedModel model_from_releases(Ledger& ledger, ModelKind kind, Seed seed) {
  const bool directed = ledger.directed();
  const Shares shares = directed ? tuning.directed : tuning.undirected;
  const double nodes = ledger.nodes();
  const double per_cent = ledger.epsilon() / 100;
  Random random(seed);

  const Release noisy = ledger.degrees(shares.degrees);
  // Noise lifts hardly any leaf to half this degree, so the counts beyond it would add nothing.
  const double most_degree = std::min(nodes - 1, 4 + 2 * noisy.scale * std::log(nodes));
  const Release counts =
      ledger.degree_counts(shares.degree_counts, static_cast<Count>(most_degree));
  const std::vector<Count> degrees = estimate_degrees(noisy, counts, random);

  const Release balances = directed ? ledger.balances(shares.balances) : Release{};
  const Partition partition =
      cut_into_blocks(noisy, degrees, balances, 1 / (per_cent * shares.block_links));
  const Release block_links = ledger.block_links(shares.block_links, partition);
  const auto mixing =
      directed ? std::optional(ledger.mixing(shares.mixing, partition)) : std::nullopt;

  const double cap = tuning.clustering_noise * nodes * per_cent * shares.clustering - 2;
  const Release clustering = ledger.clustering(
      shares.clustering, static_cast<Count>(std::clamp(cap, 1.0, tuning.highest_cap)));
  // Host graphs have next to no triangles, so a sum within the noise of 0 is taken for 0.
  const auto sum = static_cast<double>(clustering.values[0]);

  const LoadedGraph stand_in{.graph =
                                 build_stand_in(degrees, partition, block_links, mixing, random)};
  FittedModel fitted = count_up(stand_in, partition, kind);
  fitted.model.targets =
      targets_for(stand_in.graph, sum < clustering.deviation() ? 0 : sum / clustering_unit);
  fitted.model.epsilon = ledger.epsilon();
  return fitted;
}

}  // namespace topoforge
