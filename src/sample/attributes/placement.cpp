// Two ways to place drawn values on a graph's links. For the nodes' means, targets are drawn by
// degree and go to the nodes in the order of the means that they have; a link then changes its
// value for one that would put an end on target, if all four ends gain on balance. A backbone grows
// as in Prim's algorithm, always by the fattest link at its edge.

#include "sample/attributes/placement.hpp"

#include <bit>
#include <queue>

#include "model/attributes/histograms.hpp"
#include "model/attributes/valued_links.hpp"

namespace topoforge {
namespace {

/// Found by trial on the LBNL host graphs and the Topology Zoo.
constexpr std::size_t tries_in_all = 1'500'000;
constexpr std::size_t most_sweeps = 60;

class MeanMatcher {
 public:
  MeanMatcher(Groups<Slot>& classes, std::span<const Count> degrees)
      : classes_(classes), degrees_(degrees), nodes_(degrees.size()) {
    for (const Slot& slot : classes.values) {
      nodes_[slot.ends.source].sum += slot.total;
      nodes_[slot.ends.target].sum += slot.total;
      if (slot.total != 0) unit_ = std::min(unit_, std::abs(slot.total));
    }
  }

  void draw_targets(const Histograms& node_means, Random& random) {
    std::vector<Count> class_of;
    for (const Count degree : degrees_) class_of.push_back(degree_class(degree));
    by_class_ = group_indices(class_of, std::size_t{std::ranges::max(class_of)} + 1);
    const std::vector<Count> rows = deal_rows(node_means, class_of, random);
    for (const NodeId node : by_class_.values) {
      const ValueBin& bin = node_means[rows[node]];
      means_.push_back(bin.low + random.unit() * (bin.high - bin.low));
    }
    for (std::size_t own = 0; own < by_class_.size(); ++own) {
      std::ranges::sort(std::span(means_).subspan(by_class_.starts[own], by_class_.size_of(own)));
    }
  }

  void sweep(Random& random) {
    hand_out_targets();
    for (std::size_t own = 0; own < classes_.size(); ++own) {
      const std::span<Slot> slots = classes_[own];
      for (Slot& slot : slots) try_exchange(slot, find_partner(slot, slots, random));
    }
  }

 private:
  struct Node {
    double sum = 0;
    double target = 0;
  };

  void hand_out_targets() {
    parallel_for(by_class_.size(), [&](std::size_t own) {
      std::vector<std::pair<double, NodeId>> order;
      for (const NodeId node : by_class_[own])
        order.emplace_back(nodes_[node].sum / std::max(degrees_[node], 1U), node);
      std::ranges::sort(order);
      const double* mean = means_.data() + by_class_.starts[own];
      for (const auto& [present, node] : order) nodes_[node].target = *mean++ * degrees_[node];
    });
  }

  /// Near the logarithm, but defined for any sign and as quick as an addition.
  [[nodiscard]] double scale_of(double sum) const {
    const auto bits = [](double value) { return std::bit_cast<std::int64_t>(value); };
    return std::copysign(static_cast<double>(bits(std::abs(sum) + unit_) - bits(unit_)), sum);
  }

  [[nodiscard]] double miss_of(Edge ends) const {
    const auto miss = [&](const Node& node) {
      return std::abs(scale_of(node.sum) - scale_of(node.target));
    };
    return miss(nodes_[ends.source]) + miss(nodes_[ends.target]);
  }

  Slot& find_partner(const Slot& slot, std::span<Slot> slots, Random& random) const {
    const Node& node = nodes_[random.below(2U) == 0 ? slot.ends.source : slot.ends.target];
    const double wanted = slot.total + node.target - node.sum;
    const auto place = static_cast<double>(
        std::ranges::lower_bound(slots, wanted, {}, &Slot::total) - slots.begin());
    const auto size = static_cast<double>(slots.size());
    const double offset = 2 * random.unit() - 1;
    return slots[static_cast<std::size_t>(
        std::clamp(place + offset * offset * offset * (size / 4 + 2), 0.0, size - 1))];
  }

  void try_exchange(Slot& first, Slot& second) {
    const auto shift = [&](double change) {
      nodes_[first.ends.source].sum += change;
      nodes_[first.ends.target].sum += change;
      nodes_[second.ends.source].sum -= change;
      nodes_[second.ends.target].sum -= change;
    };
    const double change = second.total - first.total;
    if (change == 0) return;
    const double before = miss_of(first.ends) + miss_of(second.ends);
    shift(change);
    if (miss_of(first.ends) + miss_of(second.ends) > before) return shift(-change);
    std::swap(first.link, second.link);
    std::swap(first.ends, second.ends);
  }

  Groups<Slot>& classes_;
  std::span<const Count> degrees_;
  Buffer<Node> nodes_;
  double unit_ = largest_value;
  Groups<NodeId> by_class_;
  /// Those drawn for each class of degrees, in rising order.
  std::vector<double> means_;
};

}  // namespace

void match_node_means(Groups<Slot>& classes, const Histograms& node_means,
                      std::span<const Count> degrees, Random& random) {
  MeanMatcher matcher(classes, degrees);
  matcher.draw_targets(node_means, random);
  const std::size_t sweeps =
      std::clamp<std::size_t>(tries_in_all / classes.values.size(), 1, most_sweeps);
  for (std::size_t sweep = 0; sweep < sweeps; ++sweep) matcher.sweep(random);
}

void grow_backbone(std::span<Slot> slots, std::span<const BackboneStep> steps, NodeId node_count) {
  const Groups<Count> slots_at =
      group_by_key<Count>(slots.size(), node_count, [&](std::size_t slot, const auto& emit) {
        emit(slots[slot].ends.source, static_cast<Count>(slot));
        emit(slots[slot].ends.target, static_cast<Count>(slot));
      });
  std::vector<bool> is_reached(node_count);
  std::vector<bool> is_seen(slots.size());
  std::priority_queue<Count, std::vector<Count>, std::greater<>> frontier;
  const auto reach = [&](NodeId node) {
    if (is_reached[node]) return;
    is_reached[node] = true;
    for (const Count slot : slots_at[node]) {
      if (!is_seen[slot]) frontier.push(slot);
      is_seen[slot] = true;
    }
  };
  std::vector<Slot> order;
  std::vector<bool> is_taken(slots.size());
  const auto take = [&](std::size_t slot) {
    if (!is_taken[slot]) order.push_back(slots[slot]);
    is_taken[slot] = true;
  };

  reach(slots.front().ends.source);
  std::size_t due = 0;
  std::size_t connected = 0;
  std::size_t next = 0;
  for (const BackboneStep& step : steps) {
    due += step.slots;
    const auto wanted =
        static_cast<std::size_t>(std::llround(step.connected_share * static_cast<double>(due)));
    for (; connected < wanted && order.size() < due && !frontier.empty(); ++connected) {
      const Count slot = frontier.top();
      frontier.pop();
      take(slot);
      reach(slots[slot].ends.source);
      reach(slots[slot].ends.target);
    }
    while (order.size() < due) take(next++);
  }
  while (next < slots.size()) take(next++);
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    slots[slot].link = order[slot].link;
    slots[slot].ends = order[slot].ends;
  }
}

}  // namespace topoforge
