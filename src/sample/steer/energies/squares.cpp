// The closed walks of four hops, tr(A^4), are eight for each square and a number that the degrees
// fix. A swap adds x y' + y x' to the adjacency matrix A, where x is 1 at `first` and -1 at
// `second`, and y is 1 at `second_partner` and -1 at `first_partner`. Multiplying out, the squares
// change by
//
//   x'A^3 y + |Ax|^2 + |Ay|^2 + (x'Ax)(y'Ay)/2 - 2.
//
// Ax and Ay are written to two arrays over the nodes, and the first term is (Ax)'A(Ay).

#include "sample/steer/energies/squares.hpp"

#include "measure/local/squares.hpp"

namespace topoforge {
namespace {

/// The neighbours of one node less those of another, in an array that is otherwise all zeros.
class NeighbourDifference {
 public:
  NeighbourDifference(const Adjacency& adjacency, Edge nodes, std::span<std::int8_t> zeros)
      : adjacency_(adjacency),
        plus_(adjacency[nodes.source]),
        minus_(adjacency[nodes.target]),
        values_(zeros.data()) {
    for (const NodeId node : plus_) ++values_[node];
    for (const NodeId node : minus_) --values_[node];
    for_each([&](NodeId node, int /*value*/) {
      ++squared_norm_;
      reach_ += adjacency_.size_of(node);
    });
  }
  NeighbourDifference(const NeighbourDifference&) = delete;
  NeighbourDifference& operator=(const NeighbourDifference&) = delete;
  ~NeighbourDifference() {
    for (const NodeId node : plus_) values_[node] = 0;
    for (const NodeId node : minus_) values_[node] = 0;
  }

  int operator[](NodeId node) const { return values_[node]; }
  [[nodiscard]] std::int64_t squared_norm() const { return squared_norm_; }
  /// The steps that times_adjacency() takes.
  [[nodiscard]] std::size_t reach() const { return reach_; }

  /// This vector times A times the other.
  [[nodiscard]] std::int64_t times_adjacency(const NeighbourDifference& other) const {
    std::int64_t product = 0;
    for_each([&](NodeId node, int value) {
      int sum = 0;
      for (const NodeId next : adjacency_[node]) sum += other[next];
      product += value > 0 ? sum : -sum;
    });
    return product;
  }

 private:
  /// Visits the entries that are not 0.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const std::span<const NodeId> nodes : {plus_, minus_}) {
      for (const NodeId node : nodes) {
        if (values_[node] != 0) visit(node, values_[node]);
      }
    }
  }

  const Adjacency& adjacency_;
  std::span<const NodeId> plus_;
  std::span<const NodeId> minus_;
  std::int8_t* values_;
  std::int64_t squared_norm_ = 0;
  std::size_t reach_ = 0;
};

}  // namespace

SquareEnergy::SquareEnergy(SteeringState& state)
    : state_(state), has_target_(state.has_target("squares")) {
  const double target = state.targets.of("squares");
  // Where a link has many squares, they come and go together.
  const double per_link = target / static_cast<double>(state.links.list.edges.size());
  const double spread = std::sqrt(target * std::max(1.0, per_link));
  squares_ = state.penalties.add(target, std::max(1.0, steering_tuning.square_tolerance * spread));
}

void SquareEnergy::recount(SteeringState& state) const {
  if (!has_target_) return;
  state.penalties.set(squares_, static_cast<double>(count_squares(state.neighbourhoods.lists())));
}

double SquareEnergy::evaluate(const Swap& swap, Evaluation& evaluation) const {
  if (!has_target_) return 0;
  const Adjacency& adjacency = state_.neighbourhoods.lists();
  const std::size_t nodes = adjacency.size();
  evaluation.zeros.resize(2 * nodes);
  const std::span zeros(evaluation.zeros);
  const NeighbourDifference ax(adjacency, {swap.first, swap.second}, zeros.first(nodes));
  const NeighbourDifference ay(adjacency, {swap.second_partner, swap.first_partner},
                               zeros.last(nodes));
  const std::int64_t walks =
      ax.reach() < ay.reach() ? ax.times_adjacency(ay) : ay.times_adjacency(ax);
  const std::int64_t change = walks + ax.squared_norm() + ay.squared_norm() +
                              std::int64_t{2} * ax[swap.second] * ay[swap.first_partner] - 2;
  evaluation.sums.add(squares_, static_cast<double>(change));
  evaluation.steps +=
      std::min(ax.reach(), ay.reach()) + 5 * (ax.squared_norm() + ay.squared_norm());
  return 0;
}

void SquareEnergy::report(Misses& misses) const {
  state_.add_miss("squares", state_.penalties.value(squares_), misses);
}

}  // namespace topoforge
