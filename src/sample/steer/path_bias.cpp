#include "sample/steer/path_bias.hpp"

#include <Eigen/Core>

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
        float sum = walks[node];
        for (const NodeId neighbour : neighbourhoods[node]) sum += walks[neighbour];
        longer[node] = is_last ? std::log(sum) : sum;
      }
    });
    walks.swap(longer);
  }
  return walks;
}

}  // namespace

PathBias::PathBias(const Neighbourhoods& neighbourhoods, NodeId node_count, Random& random)
    : nodes_(node_count) {
  for (NodeId node = 0; node < node_count; ++node) {
    nodes_[node] = {.log_degree = static_cast<float>(std::log(neighbourhoods.degree(node))),
                    .x = static_cast<float>(random.unit()),
                    .y = static_cast<float>(random.unit())};
  }
}

void PathBias::adjust(double miss, const Neighbourhoods& neighbourhoods) {
  // How strongly paths answer differs a hundredfold between graphs, so the step finds its own size.
  constexpr double least_step = 0.004;
  constexpr double most_step = 0.15;
  // A stronger pull makes a rich club that overloads its members, so locality takes over.
  constexpr double locality_per_setting = 6;
  constexpr double greatest_setting = 6;
  constexpr double most_clubbing = 0.02;
  const double direction = miss < 0 ? 1 : -1;
  const double size = std::abs(step_) * (direction * step_ > 0 ? 1.4 : 0.4);
  step_ = direction * std::clamp(std::min(size + 0.5 * std::abs(miss), 10 * std::abs(miss)),
                                 least_step, most_step);
  setting_ = std::clamp(setting_ + step_, -1.0, greatest_setting);
  clubbing_ = static_cast<float>(std::min(setting_, most_clubbing));
  locality_ =
      static_cast<float>(locality_per_setting * (setting_ - std::min(setting_, most_clubbing)));

  const Buffer<float> logs = log_walks(neighbourhoods, nodes_.size());
  const Eigen::Map<const Eigen::ArrayXf> values(logs.data(), std::ssize(logs));
  const double mean = values.cast<double>().mean();
  const double sd = std::sqrt((values.cast<double>() - mean).square().mean());
  const double scale = 1 / std::max(sd, 1e-3);
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    nodes_[node].centrality = static_cast<float>((logs[node] - mean) * scale);
  }
}

}  // namespace topoforge
