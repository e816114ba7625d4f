#include "sample/steer/schedule.hpp"

#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

constexpr const SteeringTuning& tuning = steering_tuning;

/// The mean, over the links, of the lower degree at their ends.
double mean_lower_degree(const SteeringState& state) {
  std::uint64_t sum = 0;
  for (const auto [source, target] : state.links.list.edges) {
    sum += std::min(state.neighbourhoods.degree(source), state.neighbourhoods.degree(target));
  }
  return ratio(sum, state.links.list.edges.size());
}

// The two costs below were fitted to the times of the kernels on graphs of 20 to 20,000 links.

/// Paths are searched from up to some hundred sources at once, with a pass for each hop.
double steps_to_search_paths(double nodes, double links, double hops) {
  return 2000 + links * (15 + 16 * hops) * std::min(1.0, nodes / 700);
}

double steps_to_route_and_fail(const SteeringState& state, double links, double hops) {
  double tree_nodes = 0;
  for (const NodeRun& run : state.runs) tree_nodes += run.coreness == 1 ? run.nodes : 0;
  const double core_nodes = state.links.list.node_count - tree_nodes;
  const double sources = core_nodes <= 256 ? core_nodes : 128;
  const double routing = (links - tree_nodes) * sources * std::min(0.7 + hops / 3, 8.0);
  return 20'000 + routing + 100 * links + 9 * std::min(96 * links, 60'000 + 4 * links);
}

}  // namespace

Schedule::Schedule(const SteeringState& state, double effort, bool directed) {
  const auto links = static_cast<double>(state.links.list.edges.size());
  const double nodes = state.links.list.node_count;
  const double movable = ratio(state.movable_ends.size(), 2);
  rounds = static_cast<std::size_t>(
      std::clamp(tuning.links_in_all_rounds / links, tuning.least_rounds, tuning.most_rounds));
  const double share =
      std::clamp(std::pow(links / tuning.usual_links, -0.25), tuning.least_swap_share, 1.0);
  const double extra = std::min(tuning.most_extra_swaps, tuning.extra_swaps_per_link * movable);
  swaps_per_round = effort * (tuning.swaps_per_link * share * movable + extra) *
                    std::min(1.0, tuning.usual_lower_degree / mean_lower_degree(state));

  // A small graph gets work out of proportion, since chance moves its figures most.
  const double smallness =
      std::min(std::pow(std::min(tuning.small_nodes / nodes, tuning.small_links / links),
                        tuning.smallness_power),
               1.0);
  const auto searching_rounds =
      static_cast<std::size_t>(tuning.searching_share * static_cast<double>(rounds));
  first_searching_round = rounds - searching_rounds;
  search_steps_per_round =
      ratio(effort * (tuning.search_steps + smallness * tuning.small_search_steps +
                      tuning.search_steps_per_link * share * links),
            searching_rounds);

  const double hops =
      state.has_target("mean_path_length") ? state.targets.of("mean_path_length") : 0;
  const double paths = steps_to_search_paths(nodes, links, hops);
  measuring_steps = (directed ? 3 : 1.5) * paths + 100 * links + 100'000;
  if (state.locations != nullptr) effort *= tuning.placed_polishing_share;
  if (state.has_target("detour"))
    behaviour_steps = 1.5 * paths + steps_to_route_and_fail(state, links, hops);
  const double trial = measuring_steps + behaviour_steps;
  polishing_steps =
      effort *
      std::min(tuning.most_trials * trial,
               tuning.least_trials * trial + smallness * tuning.small_polishing_steps +
                   std::min(directed ? tuning.directed_polishing_steps : tuning.polishing_steps,
                            tuning.most_polishing_steps_per_link * links));
}

double Schedule::temperature(std::size_t round) const {
  return tuning.first_temperature *
         std::pow(tuning.last_temperature / tuning.first_temperature, ratio(round, rounds - 1));
}

}  // namespace topoforge
