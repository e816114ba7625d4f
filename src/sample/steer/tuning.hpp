#pragma once

#include <cstddef>

namespace topoforge {

/// The steps of a Controller.
struct ControlTuning {
  double least_step = 0.004;
  double most_step = 0.15;
  double step_growth = 1.4;
  double step_shrinkage = 0.4;
  double step_per_miss = 0.5;
  double most_step_per_miss = 10;
  double boldness_growth = 1.05;
  double boldness_shrinkage = 0.7;
  double damping = 5;
  double least_damped_level = 0.1;
};

/// The constants of the faithful sampler that were found by trial, on AS graphs, router maps,
/// backbones, a power grid and host graphs unless a comment names others. A step is a unit of work
/// that takes about a nanosecond.
struct SteeringTuning {
  // The cooling schedule.
  double first_temperature = 1.5;
  double last_temperature = 0.3;
  /// The rounds are this many links divided by the graph's, within the two bounds.
  double links_in_all_rounds = 200'000;
  double least_rounds = 44;
  double most_rounds = 100;
  /// A round's swaps for each link that can move. Above `usual_links` they fall as the fourth root
  /// of the size, down to the given share, since a large graph's figures average over more nodes.
  double swaps_per_link = 0.7;
  double usual_links = 30'000;
  double least_swap_share = 0.15;
  /// A small graph's rounds get more swaps for each link, up to the second figure in all.
  double extra_swaps_per_link = 30;
  double most_extra_swaps = 3000;
  /// Where the lower degree at a link's ends averages more than this, swaps are fewer in
  /// proportion. Each visits common neighbours, and time would otherwise be more than linear.
  double usual_lower_degree = 120;
  /// If clustering is x per cent short, a round is x times as long, up to this much.
  double longest_stretch = 3.5;
  /// A graph of this size cools by several rounds' worth in one, if those rounds could take no more
  /// than this off its loss at the present pace.
  std::size_t least_links_to_hurry = 200'000;
  double loss_to_hurry = 0.7;
  std::size_t hurried_rounds = 9;
  /// How long to try to connect the graph after a round, before the round is taken back.
  std::size_t connecting_rounds = 100;
  /// If all rounds together make fewer swaps, the counts leave too little choice.
  std::size_t rigid_swaps = 100;

  /// A graph of up to so many nodes and links gets all of the `small_` steps below, and a larger
  /// one a share that falls with this power of its size.
  double small_nodes = 1000;
  double small_links = 10'000;
  double smallness_power = 8;
  /// The share of the rounds in which energies may search, and their steps in all of those.
  double searching_share = 0.4;
  double search_steps = 3e7;
  double small_search_steps = 1.5e8;
  double search_steps_per_link = 1500;

  // Polishing. A few arcs can change a directed graph's paths greatly, so trials do more of the
  // work there.
  double polishing_steps = 1.2e8;
  double directed_polishing_steps = 6e8;
  double most_polishing_steps_per_link = 16'000;
  double small_polishing_steps = 4e8;
  double least_trials = 16;
  double most_trials = 2000;
  double share_for_paths = 0.7;
  double steps_per_trial = 5000;
  double steps_per_swap = 80;
  /// All trials together try at most as many swaps as this many rounds.
  double rounds_in_all_trials = 20;
  /// With these, trials settle at the size at which about one in four is kept.
  double growth_if_kept = 1.3;
  double shrinkage_if_refused = 0.9;
  /// Trials are up to this many times as hot as the last round.
  double hottest_trial = 100;
  /// A trial may add about this share to the loss at first, and nothing after a share of the work.
  double slack = 0.03;
  double slack_share = 0.8;
  /// The share of their loss that figures which are yet to be measured may be hoped to shed.
  double hoped_gain = 0.3;
  double score_tolerance = 0.0035;
  double behaviour_tolerance = 0.025;
  double negligible_loss = 0.4;
  /// A graph that may hurry is not polished if the largest trial changes less than this share of
  /// its links.
  double least_polished_share = 0.001;

  // Proposing and judging swaps.
  /// The share of swaps that start at a node which an energy has singled out.
  double focused_share = 0.3;
  /// The share of swaps that aim to close a triangle, which chance rarely does in a large block. It
  /// rises with the shortfall in clustering, within the two bounds. So for squares, among the rest.
  double closing_share_per_shortfall = 30;
  double least_closing_share = 0.3;
  double most_closing_share = 0.95;
  double shortfall_to_seek = 0.01;
  /// A link between two hubs of this degree is dear to measure, and is not sought.
  std::size_t least_unsought_degree = 300;
  int loose_contestants = 8;
  int closing_tries = 4;
  int seeking_closing_tries = 12;
  double squaring_share_per_shortfall = 10;
  double most_squaring_share = 0.7;
  /// A swap is refused early if the energies that are still to come would have to gain more.
  double most_late_gain = 4;
  double most_search_gain = 2;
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
  double square_tolerance = 0.3;
  double twin_tolerance = 0.3;
  /// After each round a set point moves by this share of its sum's error, and in all by at most so
  /// many tolerances.
  double set_point_gain = 0.3;
  double farthest_set_point = 30;

  // Cuts. Their tolerance is one, plus this share of the count.
  double cut_tolerance = 0.01;
  double progress_before_cuts = 0.6;
  double square_miss_before_cuts = 0.12;
  double tolerated_cut_miss = 0.05;
  std::size_t most_links_for_cuts = 20'000;

  // Onion layers. Heavy weights on many nodes would freeze the graph and distort what is not
  // steered, so the nodes that miss their layers share the extra weight.
  float weight_step = 0.3F;
  float usual_greatest_weight = 3;
  float shared_extra_weight = 30;

  // Placed nodes. Annealing aims at links that are a little too long.
  double annealed_stretching = 1.1;
  double length_tolerance = 0.4;
  double final_length_tolerance = 0.1;
  /// The share of the swaps that seek a node near the link's other end.
  double nearby_share = 0.4;
  /// The moves of nodes in a round. A large graph gets `most_moves` and a share of the rest.
  std::size_t moves_per_node = 4;
  std::size_t final_moves_per_node = 20;
  std::size_t most_moves = 20'000;
  double exchange_share = 0.3;
  std::size_t most_moved_links = 200;
  std::size_t final_rounds = 16;
  /// What measuring may take between the final rounds. A large graph is measured after fewer.
  std::size_t links_per_calibration = 20'000;
  std::size_t latency_sources = 128;
  std::size_t distance_pairs = 20'000;
  /// Placing the nodes takes the rest of a small graph's time.
  double placed_polishing_share = 0.75;

  ControlTuning control;

  // Path lengths.
  double least_path_control = -1;
  double most_path_control = 20;
  /// A stronger pull to the centre makes a rich club that overloads its members. Beyond it the
  /// control sets the cost of long links instead, as grids and backbones need.
  double most_centre_pull = 0.02;
  double length_cost_per_control = 1.5;
  /// Positions are smoothed by so many sweeps for each hop of the mean path.
  double sweeps_per_hop = 0.5;
  double most_sweeps = 20;
  /// A large graph's positions last for several rounds.
  std::size_t ends_per_lasting_round = 10'000;
  std::size_t most_lasting_rounds = 5;

  // Attacks and parities. These proxies are weaker than that of the paths, and their figures are
  // noisier, so they press gently.
  double side_gain = 0.3;
  double most_attack_control = 5;
  double most_parity_control = 1.5;
  double attack_reward = 6;
  std::size_t attack_steps = 12'000;
  double parity_reward = 2;
  std::size_t parity_sources = 32;
};

inline constexpr SteeringTuning steering_tuning;

}  // namespace topoforge
