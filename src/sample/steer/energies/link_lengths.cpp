// Two sums over the links are held: that of their lengths, and that of the logarithms. The first
// alone would be all about the ocean cables, and leave the links within a dense region a tangle.
// Swaps hold them only loosely, or they would undo the other figures. The rest is left to the
// nodes, which move within their areas.
//
// Drawn places make routes zigzag, where real ones follow a coast or a railway. While the routes
// stay the same, the mean path is the sum of each link's length times its load. So the last moves
// hold that sum too, and a search now and then says how far it must change.

#include "sample/steer/energies/link_lengths.hpp"

#include <numeric>

#include "measure/centrality/betweenness.hpp"
#include "measure/links/path_lengths.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {

LengthEnergy::LengthEnergy(SteeringState& state) : state_(state), locations_(state.locations) {
  if (locations_ == nullptr) return;
  for (SumId* sum : {&lengths_, &log_lengths_, &loaded_lengths_, &radii_})
    state.penalties.set(*sum = state.penalties.add(undefined, 0), 0);
  aim_at(steering_tuning.annealed_stretching, steering_tuning.length_tolerance);
  for (const Place& place : locations_->places().of_node) {
    for (std::size_t axis = 0; axis < place.size(); ++axis)
      centre_[axis] += place[axis] / state.links.list.node_count;
  }
}

void LengthEnergy::add_link(double length, double times, Changes& changes) const {
  changes[0].amount += times * length;
  changes[1].amount += times * log_length(length, locations_->geography().mean_length);
}

double LengthEnergy::evaluate(const Swap& swap, Evaluation& evaluation) const {
  if (locations_ == nullptr) return 0;
  const Places& places = locations_->places();
  Changes changes = no_changes();
  add_link(places.distance(swap.first, swap.first_partner), -1, changes);
  add_link(places.distance(swap.second, swap.second_partner), -1, changes);
  add_link(places.distance(swap.first, swap.second_partner), 1, changes);
  add_link(places.distance(swap.second, swap.first_partner), 1, changes);
  for (const auto [sum, amount] : std::span(changes).first(2)) evaluation.sums.add(sum, amount);
  return 0;
}

void LengthEnergy::recount(SteeringState& state) const {
  if (locations_ == nullptr) return;
  const Places& places = locations_->places();
  Changes totals = no_changes();
  for (const auto [source, target] : state.links.list.edges)
    add_link(places.distance(source, target), 1, totals);
  for (const auto [sum, amount] : totals) state.penalties.set(sum, amount);
}

void LengthEnergy::report(Misses& misses) const {
  if (locations_ != nullptr)
    misses.add("total_link_latency", state_.penalties.relative_error(lengths_));
}

void LengthEnergy::adapt(Feedback& /*feedback*/) {
  if (locations_ != nullptr) move_nodes({});
}

void LengthEnergy::finish() {
  if (locations_ == nullptr) return;
  const SteeringTuning& tuning = steering_tuning;
  const EdgeList& links = state_.links.list;
  const Geography& geography = locations_->geography();
  const Places& places = locations_->places();
  aim_at(1, tuning.final_length_tolerance);
  const std::vector<double> loads = rough_edge_loads(links);
  // A sum is to change by the factor by which the figure that it stands for is off.
  const auto calibrate = [&](SumId sum, double value, double figure, double target,
                             std::size_t terms) {
    const double wanted = value * ratio(target, figure);
    state_.penalties.aim(sum, wanted, tuning.final_length_tolerance * wanted / std::sqrt(terms));
    state_.penalties.set(sum, value);
  };
  const Seed seed = state_.random();
  for (std::size_t round = 0; round < tuning.final_rounds; ++round) {
    if (round % (1 + links.edges.size() / tuning.links_per_calibration) == 0) {
      const std::vector<double> lengths = lengths_of(links.edges, places);
      const PathLengths paths =
          measure_path_lengths(links.node_count, links.edges, lengths,
                               {.most_sources = tuning.latency_sources, .seed = seed});
      calibrate(loaded_lengths_,
                std::inner_product(lengths.begin(), lengths.end(), loads.begin(), 0.0),
                paths.mean.value, geography.paths.mean, lengths.size());
      double radii = 0;
      for (const Place& place : places.of_node) radii += radius_of(place);
      calibrate(radii_, radii, mean_direct_distance(places, seed, tuning.distance_pairs).value,
                geography.mean_distance, links.node_count);
    }
    move_nodes(loads);
  }
}

void LengthEnergy::aim_at(double stretching, double strictness) {
  const Geography& geography = locations_->geography();
  const auto links = static_cast<double>(state_.links.list.edges.size());
  const double tolerance = strictness * std::sqrt(links);
  state_.penalties.aim(lengths_, links * stretching * geography.mean_length,
                       tolerance * geography.mean_length);
  state_.penalties.aim(log_lengths_, links * (geography.mean_log_length + std::log(stretching)),
                       tolerance);
}

void LengthEnergy::move_nodes(std::span<const double> loads) {
  const SteeringTuning& tuning = steering_tuning;
  const Neighbourhoods& neighbourhoods = state_.neighbourhoods;
  const Places& places = locations_->places();
  const NodeId nodes = state_.links.list.node_count;
  Random& random = state_.random;
  Changes changes{};
  const auto add_move = [&](NodeId node, const Place& place, NodeId skipped) {
    for (const End end : neighbourhoods.ends_of(node)) {
      const NodeId neighbour = state_.swapper.node_at(end ^ 1);
      if (neighbour == skipped) continue;
      const double before = places.distance(node, neighbour);
      const double after = distance_between(place, places.of_node[neighbour], places.surface);
      add_link(before, -1, changes);
      add_link(after, 1, changes);
      changes[2].amount += loads.empty() ? 0 : loads[end / 2] * (after - before);
    }
  };
  const std::size_t wanted =
      (loads.empty() ? tuning.moves_per_node : tuning.final_moves_per_node) * nodes;
  const std::size_t affordable = tuning.most_moves + wanted / (loads.empty() ? 32 : 8);
  for (std::size_t left = std::min(wanted, affordable); left > 0; --left) {
    const NodeId node = random.below(nodes);
    const bool is_exchange = random.unit() < tuning.exchange_share;
    const NodeId other = is_exchange ? locations_->draw_in_area(node, random) : node;
    if (std::max(neighbourhoods.degree(node), neighbourhoods.degree(other)) >
        tuning.most_moved_links)
      continue;
    const Place from = places.of_node[node];
    const Place to = is_exchange ? places.of_node[other] : locations_->draw_place(node, random);
    changes = no_changes();
    add_move(node, to, other);
    if (is_exchange) add_move(other, from, node);
    changes[3].amount = is_exchange ? 0 : radius_of(to) - radius_of(from);
    if (state_.penalties.energy_of(changes) > tuning.last_temperature * random.exponential())
      continue;
    state_.penalties.apply(changes);
    (*locations_)[other] = from;
    (*locations_)[node] = to;
  }
}

}  // namespace topoforge
