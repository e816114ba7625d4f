#pragma once

#include <cstddef>

namespace topoforge {

/// The constants of the faithful sampler that were found by trial, on AS graphs, router maps,
/// backbones, a power grid and host graphs unless a comment names others. Energies are in units of
/// the first temperature.
struct SteeringTuning {
  // The cooling schedule.
  double first_temperature = 1;
  double last_temperature = 0.3;
  /// The rounds are this many links divided by the graph's, within the two bounds.
  std::size_t links_in_all_rounds = 200'000;
  std::size_t least_rounds = 50;
  std::size_t most_rounds = 200;
  /// A round's swaps for each link. Above `usual_links` they fall as the fourth root of the size,
  /// down to the given share, since a large graph's figures average over more nodes.
  double swaps_per_link = 0.7;
  double usual_links = 30'000;
  double least_swap_share = 0.15;
  /// A small graph's rounds get more swaps for each link, up to the second figure in all.
  double extra_swaps_per_link = 30;
  double most_extra_swaps = 6000;
  /// Where the lower degree at a link's ends averages more than this, swaps are fewer in
  /// proportion. Each visits common neighbours, and time would otherwise be more than linear.
  double usual_lower_degree = 120;
  /// If clustering is x per cent short, a round is x times as long, up to this much.
  double longest_stretch = 3;
  /// Misses that add up to less than this are near the error of measuring paths by samples.
  double close_enough = 0.003;
  /// A graph of this size that is within twice that cools by several rounds' worth in each.
  std::size_t least_links_to_hurry = 200'000;
  std::size_t hurried_rounds = 5;
  /// How long to try to connect the graph after a round, before the round is taken back.
  std::size_t connecting_rounds = 100;

  // Polishing. The trials are this many links divided by the graph's, within the two bounds. A few
  // arcs can change a directed graph's paths greatly, so trials do more of the work there.
  double links_in_all_trials = 1.5e6;
  double links_in_all_directed_trials = 6e6;
  double least_trials = 10;
  double most_trials = 2000;
  /// All trials together try at most as many swaps as this many rounds.
  double rounds_in_all_trials = 20;
  /// With these, trials settle at the size at which about one in five is kept.
  double growth_if_kept = 1.3;
  double shrinkage_if_refused = 0.935;

  // Proposing and judging swaps.
  /// The share of swaps that start at a node which an energy has singled out.
  double focused_share = 0.3;
  /// The share of swaps that aim to close a triangle, which chance rarely does in a large block. It
  /// rises with the shortfall in clustering, within the two bounds.
  double closing_share_per_shortfall = 30;
  double least_closing_share = 0.3;
  double most_closing_share = 0.85;
  /// A swap is refused early if the energies that are still to come would have to gain more.
  double most_late_gain = 4;
  /// A batch is so small a part of the links that few of its swaps meet, and the sums drift little.
  std::size_t links_per_batched_swap = 200;
  std::size_t swaps_per_chunk = 64;
  std::size_t least_chunks = 4;
  std::size_t most_chunks = 64;

  // Penalties on sums. A sum of n terms of size s strays by about s sqrt(n) by chance, and each
  // tolerance is a share of that.
  double degree_class_tolerance = 0.2;
  double whole_graph_tolerance = 0.1;
  double assortativity_tolerance = 0.05;
  double knn_tolerance = 0.03;
  double least_clustering_tolerance = 0.3;
  /// After each round a set point moves by this share of its sum's error, and in all by at most so
  /// many tolerances.
  double set_point_gain = 0.3;
  double farthest_set_point = 30;

  // Onion layers. Heavy weights on many nodes would freeze the graph and distort what is not
  // steered, so the nodes that miss their layers share the extra weight.
  float weight_step = 0.3F;
  float usual_greatest_weight = 3;
  float shared_extra_weight = 30;

  // Path lengths. Their response differs a hundredfold between graphs, so the controller's step
  // grows while the miss keeps its sign, and shrinks when it changes.
  double least_path_step = 0.004;
  double most_path_step = 0.15;
  double path_step_growth = 1.4;
  double path_step_shrinkage = 0.4;
  double path_step_per_miss = 0.5;
  double most_path_step_per_miss = 10;
  double least_path_control = -1;
  double most_path_control = 6;
  /// A stronger pull to the centre makes a rich club that overloads its members. Beyond it the
  /// control raises the cost of long links instead, as the power grid and backbones need.
  double most_centre_pull = 0.02;
  double length_cost_per_control = 6;
};

inline constexpr SteeringTuning steering_tuning;

}  // namespace topoforge
