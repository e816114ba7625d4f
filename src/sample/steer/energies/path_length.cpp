// A swap's effect on the mean path length takes a search to find, which is too slow for each swap.
// So links get a cost that tends to lengthen or shorten paths, and a controller sets its strength
// from one search after each round.
//
// Paths grow long if nodes of high degree link to central nodes and leave the rest to each other,
// and short if they link to remote ones. To lengthen them further, as a grid of cables needs, a
// node's position is its distances from a few random landmarks, and a link costs its squared
// length. That forbids shortcuts. The positions are smoothed, or the present links would always be
// the shortest, and they are drawn anew between rounds.

#include "sample/steer/energies/path_length.hpp"

#include "graph/level_search.hpp"
#include "measure/distance/path_summary.hpp"

namespace topoforge {
namespace {

constexpr std::size_t nodes_per_chunk = 1 << 13;

/// The logarithm of the number of walks of up to three hops from each node.
Buffer<float> log_walks(const Neighbourhoods& neighbourhoods, std::size_t node_count) {
  Buffer<float> walks(node_count);
  for (NodeId node = 0; node < node_count; ++node) {
    walks[node] = static_cast<float>(1 + neighbourhoods.degree(node));
  }
  Buffer<float> longer(node_count);
  for (const bool is_last : {false, true}) {
    parallel_chunks(node_count, nodes_per_chunk, [&](std::size_t begin, std::size_t end) {
      for (auto node = static_cast<NodeId>(begin); node < end; ++node) {
        double sum = walks[node];  // A float would stop growing at a hub of millions.
        for (const NodeId neighbour : neighbourhoods[node]) sum += walks[neighbour];
        longer[node] = is_last ? std::log(static_cast<float>(sum)) : static_cast<float>(sum);
      }
    });
    walks.swap(longer);
  }
  return walks;
}

}  // namespace

PathEnergy::PathEnergy(SteeringState& state)
    : state_(state),
      nodes_(state.links.list.node_count),
      control_(steering_tuning.least_path_control, steering_tuning.most_path_control) {
  for (NodeId node = 0; node < nodes_.size(); ++node)
    nodes_[node] = {0, static_cast<float>(std::log(state.neighbourhoods.degree(node)))};
}

void PathEnergy::measure(const Snapshot& now, Seed seed, Misses& misses) const {
  if (!state_.has_target("mean_path_length") && !state_.has_target("closeness")) return;
  const PathSummary paths = summarise_paths(now.graph, now.order, 1, seed);
  state_.add_miss("mean_path_length", paths.mean_path_length, misses);
  state_.add_miss("closeness", paths.closeness, misses);
}

void PathEnergy::adapt(Feedback& feedback) {
  measure(feedback.now, feedback.seed, feedback.misses);
  if (!feedback.misses.figures.contains("mean_path_length")) return;
  const SteeringTuning& tuning = steering_tuning;
  control_.update(feedback.misses.of("mean_path_length"));
  const double pull = std::min(control_.strength(), tuning.most_centre_pull);
  centre_pull_ = static_cast<float>(pull);
  length_cost_ = static_cast<float>(tuning.length_cost_per_control * (control_.strength() - pull));
  update_centralities();
  positions_last_ -= positions_last_ > 0 ? 1 : 0;
  if (length_cost_ != 0 && positions_last_ == 0) update_positions();
}

void PathEnergy::update_positions() {
  const SteeringTuning& tuning = steering_tuning;
  const Adjacency& adjacency = state_.neighbourhoods.lists();
  const Seed seed = state_.random();
  positions_.resize(nodes_.size());
  const std::size_t landmarks_per_chunk =
      nodes_.size() < 2000 ? landmark_count : landmark_count / 2;
  parallel_chunks(landmark_count, landmarks_per_chunk, [&](std::size_t begin, std::size_t end) {
    LevelSearch search(adjacency);
    for (std::size_t landmark = begin; landmark < end; ++landmark, search.reset()) {
      const auto root = static_cast<NodeId>(scale_bits(derive_seed(seed, landmark), nodes_.size()));
      search.search_from(root, [&](Count hops, std::span<const NodeId> level) {
        for (const NodeId node : level)
          positions_[node][static_cast<int>(landmark)] = static_cast<float>(hops);
      });
    }
  });

  const double sweeps =
      std::min(tuning.sweeps_per_hop * state_.targets.of("mean_path_length"), tuning.most_sweeps);
  std::vector<Position> smoothed(nodes_.size());
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    parallel_chunks(nodes_.size(), nodes_per_chunk, [&](std::size_t begin, std::size_t end) {
      for (std::size_t node = begin; node < end; ++node) {
        Position sum = positions_[node];
        for (const NodeId neighbour : adjacency[node]) sum += positions_[neighbour];
        smoothed[node] = sum / static_cast<float>(1 + adjacency.size_of(node));
      }
    });
    positions_.swap(smoothed);
  }
  positions_last_ = std::min(1 + adjacency.values.size() / tuning.ends_per_lasting_round,
                             tuning.most_lasting_rounds);
}

void PathEnergy::update_centralities() {
  const Buffer<float> logs = log_walks(state_.neighbourhoods, nodes_.size());
  const Eigen::Map<const Eigen::ArrayXf> values(logs.data(), std::ssize(logs));
  const double mean = values.cast<double>().mean();
  const double sd = std::sqrt((values.cast<double>() - mean).square().mean());
  const double scale = 1 / std::max(sd, 1e-3);
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    nodes_[node].centrality = static_cast<float>((logs[node] - mean) * scale);
  }
}

}  // namespace topoforge
