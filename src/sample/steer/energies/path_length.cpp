// A swap's effect on the mean path length takes a search to find, which is too slow for each swap.
// So links get a cost that tends to lengthen or shorten paths, and a controller sets its strength
// from one search after each round.
//
// Paths grow long if nodes of high degree link to central nodes and leave the rest to each other,
// and short if they link to remote ones. To lengthen them further, as a grid of cables needs, nodes
// get random places in a square and links cost their length.

#include "sample/steer/energies/path_length.hpp"

#include <Eigen/Core>

#include "measure/distance/path_summary.hpp"

namespace topoforge {
namespace {

/// The logarithm of the number of walks of up to three hops from each node.
Buffer<float> log_walks(const Neighbourhoods& neighbourhoods, std::size_t node_count) {
  constexpr std::size_t nodes_per_chunk = 1 << 13;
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
    : neighbourhoods_(state.neighbourhoods),
      mean_path_length_(state.targets.of("mean_path_length")),
      closeness_(state.targets.of("closeness")),
      nodes_(state.links.list.node_count) {
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    nodes_[node] = {.log_degree = static_cast<float>(std::log(neighbourhoods_.degree(node))),
                    .x = static_cast<float>(state.random.unit()),
                    .y = static_cast<float>(state.random.unit())};
  }
}

void PathEnergy::measure(const Snapshot& now, Seed seed, Misses& misses) const {
  if (std::isnan(mean_path_length_) && std::isnan(closeness_)) return;
  const PathSummary paths = summarise_paths(now.graph, now.order, 1, seed);
  misses.add("mean_path_length", paths.mean_path_length / mean_path_length_ - 1);
  misses.add("closeness", paths.closeness / closeness_ - 1);
}

void PathEnergy::adapt(const Misses& misses, ProposalMix& /*mix*/) {
  if (!misses.figures.contains("mean_path_length")) return;
  update_control(misses.of("mean_path_length"));
  update_centralities();
}

void PathEnergy::update_control(double miss) {
  const SteeringTuning& tuning = steering_tuning;
  const double direction = miss < 0 ? 1 : -1;
  const double change =
      direction * step_ > 0 ? tuning.path_step_growth : tuning.path_step_shrinkage;
  const double size =
      std::min(std::abs(step_) * change + tuning.path_step_per_miss * std::abs(miss),
               tuning.most_path_step_per_miss * std::abs(miss));
  step_ = direction * std::clamp(size, tuning.least_path_step, tuning.most_path_step);
  control_ = std::clamp(control_ + step_, tuning.least_path_control, tuning.most_path_control);
  const double pull = std::min(control_, tuning.most_centre_pull);
  centre_pull_ = static_cast<float>(pull);
  length_cost_ = static_cast<float>(tuning.length_cost_per_control * (control_ - pull));
}

void PathEnergy::update_centralities() {
  const Buffer<float> logs = log_walks(neighbourhoods_, nodes_.size());
  const Eigen::Map<const Eigen::ArrayXf> values(logs.data(), std::ssize(logs));
  const double mean = values.cast<double>().mean();
  const double sd = std::sqrt((values.cast<double>() - mean).square().mean());
  const double scale = 1 / std::max(sd, 1e-3);
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    nodes_[node].centrality = static_cast<float>((logs[node] - mean) * scale);
  }
}

}  // namespace topoforge
