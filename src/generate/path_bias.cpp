#include "topoforge/generate/path_bias.hpp"

#include "topoforge/base/statistics.hpp"

namespace topoforge {
namespace {

/// The logarithm of the number of short walks from each node, in standard deviations.
std::vector<double> centralities(const Neighbourhoods& neighbourhoods, std::size_t node_count) {
  constexpr int walk_length = 3;
  std::vector<double> walks(node_count, 1);
  for (int step = 0; step < walk_length; ++step) {
    std::vector<double> longer = walks;
    for (NodeId node = 0; node < node_count; ++node) {
      for (const auto [neighbour, end] : neighbourhoods[node]) longer[node] += walks[neighbour];
    }
    walks = std::move(longer);
  }
  Moments spread;
  for (double& count : walks) spread.add(count = std::log(count));
  for (double& count : walks) count = (count - spread.mean()) / std::max(spread.sd(), 1e-3);
  return walks;
}

}  // namespace

PathBias::PathBias(NodeId node_count, Random& random) : nodes_(node_count) {
  for (Node& node : nodes_)
    node = {.x = static_cast<float>(random.unit()), .y = static_cast<float>(random.unit())};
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

  const std::vector<double> centrality = centralities(neighbourhoods, nodes_.size());
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    nodes_[node].centrality = static_cast<float>(centrality[node]);
    nodes_[node].log_degree = static_cast<float>(std::log(neighbourhoods.degree(node)));
  }
}

}  // namespace topoforge
