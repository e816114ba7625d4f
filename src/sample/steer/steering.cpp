// Steers a realisation to the model's targets, in three phases. Annealing runs rounds of swaps at a
// falling temperature. After each it reconnects the graph, and lets the energies measure it and
// adapt. Polishing then steers by the figures themselves. Last, the graph is moved off the original
// and off the other samples, where it could be on them.

#include "sample/steer/steering.hpp"

#include <numeric>

#include "realise/connect.hpp"
#include "sample/steer/novelty.hpp"
#include "sample/steer/polishing.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

constexpr const SteeringTuning& tuning = steering_tuning;

class Steering {
 public:
  Steering(Links& links, std::span<const NodeRun> runs, const Targets& targets,
           const SteeringOptions& options)
      : options_(options),
        state_(links, runs, targets, options.seed, options.locations),
        annealer_(state_),
        schedule_(state_, options.effort, options.directed),
        polisher_(state_, annealer_, schedule_, options.directed),
        counter_(options.progress, 2 * schedule_.rounds) {}

  Steered run() {
    const bool swaps = !options_.is_draft;
    if (swaps && has_choice()) {
      anneal();
      polisher_.polish(counter_);
    }
    annealer_.include_searches();
    const Novelty novelty = swaps ? make_new() : Novelty::is_new;
    annealer_.finish();
    return {polisher_.misses(), novelty};
  }

 private:
  [[nodiscard]] Snapshot snapshot() const { return {state_, options_.directed}; }

  /// A path or a ring without places has only one shape, though its links can be swapped.
  [[nodiscard]] bool has_choice() const {
    return !state_.movable_ends.empty() && (options_.directed || state_.locations != nullptr ||
                                            state_.degree_classes.back().degree > 2);
  }

  void anneal() {
    Misses earlier;
    for (std::size_t round = 0; round < schedule_.rounds;) {
      if (round == schedule_.first_searching_round) annealer_.include_searches();
      const Snapshot now = run_round(schedule_.temperature(round));
      const Misses misses = annealer_.adapt(now, ratio(round + 1, schedule_.rounds));
      std::size_t next = round + (can_hurry(misses, earlier) ? tuning.hurried_rounds : 1);
      next =
          std::min(next, round < schedule_.first_searching_round ? schedule_.first_searching_round
                                                                 : schedule_.rounds);
      earlier = misses;
      for (; round < next; ++round) counter_.advance();
    }
  }

  /// The annealer sees only small components break off, so the graph may need reconnecting. A round
  /// after which that fails is taken back, and the next ones are shorter.
  Snapshot run_round(double temperature) {
    // Triangles are the slowest to build, so a graph that is short of them gets longer rounds.
    const double stretch =
        std::clamp(-100 * annealer_.tracked_misses().of("clustering"), 1.0, tuning.longest_stretch);
    edges_before_round_ = state_.links.list.edges;
    swaps_made_ += annealer_.try_swaps(
        static_cast<std::size_t>(shortening_ * stretch * schedule_.swaps_per_round), temperature,
        static_cast<std::size_t>(schedule_.search_steps_per_round));
    shortening_ = std::min(2 * shortening_, 1.0);
    if (Snapshot now = snapshot(); now.is_connected(state_.links.connectivity)) return now;
    if (!connect(state_.links, state_.swapper, state_.random, tuning.connecting_rounds)) {
      state_.swapper.restore(edges_before_round_);
      shortening_ /= 8;
    }
    annealer_.recount();
    return snapshot();
  }

  /// Whether a large graph can be cooled in fewer rounds, as each figure is on its target or has
  /// stopped moving.
  [[nodiscard]] bool can_hurry(const Misses& misses, const Misses& earlier) const {
    Misses open;
    for (const auto& [name, miss] : misses.figures)
      open.add(name,
               std::min(std::abs(miss), tuning.hurried_rounds * std::abs(miss - earlier.of(name))));
    return state_.links.list.edges.size() >= tuning.least_links_to_hurry &&
           loss_of(open) <= tuning.loss_to_hurry;
  }

  Novelty make_new() {
    const auto become = [&](std::span<const Edge> links) {
      if (std::ranges::equal(links, state_.links.list.edges)) return;
      state_.swapper.restore(links);
      annealer_.recount();
    };
    const NewGraph found = find_new_graph(state_.links,
                                          {.directed = options_.directed,
                                           .effort = options_.effort,
                                           .original = options_.original,
                                           .is_rigid = swaps_made_ < tuning.rigid_swaps,
                                           .loss_of =
                                               [&](std::span<const Edge> links) {
                                                 become(links);
                                                 return polisher_.loss();
                                               }},
                                          state_.random);
    if (!found.links.empty()) become(found.links);
    return found.novelty;
  }

  const SteeringOptions& options_;
  SteeringState state_;
  FaithfulAnnealer annealer_;
  Schedule schedule_;
  Polisher polisher_;
  ProgressCounter counter_;
  Buffer<Edge> edges_before_round_;
  double shortening_ = 1;
  std::size_t swaps_made_ = 0;
};

/// In- and out-degrees may allow a new graph only if a node's two-way links can change. Returns
/// whether they do, and then leaves one of the nearest as plain arcs.
bool split_two_way_links(Links& links, const SteeringOptions& options) {
  Links arcs = links;
  arcs.list = {links.list.node_count, true};
  arcs.two_way_count = 0;
  links.append_edges(arcs.list.edges, true);
  const auto changes = [&](std::span<const Edge> others) {
    return std::inner_product(others.begin(), others.end(), arcs.list.edges.begin(), 0.0,
                              std::plus(), std::not_equal_to());
  };
  Random random(options.seed);
  NewGraph found = find_new_graph(arcs,
                                  {.directed = true,
                                   .effort = options.effort,
                                   .original = options.original,
                                   .loss_of = changes},
                                  random);
  if (found.links.empty()) return false;
  links = std::move(arcs);
  links.list.edges = std::move(found.links);
  return true;
}

}  // namespace

Steered steer(Links& links, std::span<const NodeRun> runs, const Targets& targets,
              const SteeringOptions& options) {
  Steered steered = Steering(links, runs, targets, options).run();
  if (steered.novelty != Novelty::is_original || !options.directed || links.two_way_count == 0)
    return steered;
  // The annealer cannot hold the new graph, and so its misses are not known.
  return split_two_way_links(links, options) ? Steered{.novelty = Novelty::leaves_blocks} : steered;
}

}  // namespace topoforge
