#pragma once

#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

#include "model/integer_partitions.hpp"
#include "topoforge/model.hpp"
#include "topoforge/types.hpp"

namespace topoforge {

enum class Criterion {
  likelihood,          ///< Karrer and Newman, Phys. Rev. E 83, 016107.
  description_length,  ///< Peixoto, Phys. Rev. E 95, 012317, with the distributed degree prior.
  upper_level,  ///< Of the nested model in the same paper. Its nodes are the blocks of the level
                ///< below.
};

/// The pairs that so many nodes form with each other and themselves.
constexpr std::uint64_t pairs_within(std::uint64_t nodes, bool directed) {
  return directed ? nodes * nodes : nodes * (nodes + 1) / 2;
}

/// ln of the number of ways to spread edges over pairs.
double log_multisets(std::uint64_t pairs, std::size_t edges);

/// What it takes to state a partition, but for the -ln n! of each block's size.
double partition_length(std::size_t nodes, std::size_t blocks);

/// The score that a search maximises, in nats and up to a constant. The first two criteria have one
/// shape:
///
///     sum of between() over pairs of blocks + sum of within() and block() over blocks
///       + sum of degree_class() over each block's classes of nodes + prior(number of blocks)
///
/// An upper level has -multisets() for each pair of blocks, and between() of each block's size.
class Objective {
 public:
  Objective(Criterion criterion, ModelKind kind, bool directed, std::size_t nodes,
            std::size_t edges);

  /// For all upper levels. The sizes only set the length of its table.
  static Objective upper_level(bool directed, std::size_t blocks, std::size_t edges) {
    return {Criterion::upper_level, ModelKind::sbm, directed, blocks * blocks + edges, edges};
  }

  [[nodiscard]] Criterion criterion() const { return criterion_; }
  [[nodiscard]] ModelKind kind() const { return kind_; }
  /// Whether degree_class() counts nodes by their degree: if directed, once by out-degree and once
  /// by in-degree, whose priors are independent. Otherwise all nodes are of one class.
  [[nodiscard]] bool has_degree_classes() const { return partitions_.has_value(); }

  /// For the edges between two blocks: m ln m, or ln m!.
  [[nodiscard]] double between(Count edges) const {
    return edges < table_.size() ? table_[edges] : beyond_table(edges);
  }
  /// between(edges + more) - between(edges).
  [[nodiscard]] double between_change(Count edges, Count more) const {
    if (edges + more < table_.size()) return table_[edges + more] - table_[edges];
    return change_beyond_table(edges, more);
  }
  /// log_multisets(), unless the criterion is the likelihood.
  [[nodiscard]] double multisets(std::uint64_t pairs, Count edges) const {
    if (edges == 0) return 0;
    if (pairs + edges > table_.size()) return log_multisets(pairs, edges);
    return table_[pairs + edges - 1] - table_[pairs - 1] - table_[edges];
  }
  /// One more edge adds about ln(m + slope_offset()) to between(), plus a constant.
  [[nodiscard]] float slope_offset() const {
    return criterion_ == Criterion::likelihood ? 0 : 0.5F;
  }

  /// For the edges inside a block, which count twice if undirected.
  [[nodiscard]] double within(Count ends) const {
    if (directed_) return between(ends);
    if (criterion_ == Criterion::likelihood) return between(ends) / 2;
    return between(ends / 2) + ends * (std::numbers::ln2 / 2);
  }

  [[nodiscard]] double within_change(Count ends, Count more) const {
    if (directed_) return between_change(ends, more);
    if (criterion_ == Criterion::likelihood) return between_change(ends, more) / 2;
    return between_change(ends / 2, more / 2) + more * (std::numbers::ln2 / 2);
  }

  [[nodiscard]] double block(const Totals& totals) const {
    return block_weight(totals) + degree_prior(totals);
  }
  /// The part of block() that spreads the block's edge ends over its nodes.
  [[nodiscard]] double block_weight(const Totals& totals) const {
    if (kind_ == ModelKind::sbm) return -totals.ends() * log_of(totals.nodes);
    // Each degree prior has an ln n!, of which the prior of the partition cancels one.
    const double second_prior = directed_ ? degree_class(totals.nodes) : 0;
    return -between(totals.out) - between(totals.in) - second_prior;
  }
  /// What `more` adds to the block_weight() of `totals`.
  [[nodiscard]] double weight_change(const Totals& totals, const Totals& more) const {
    if (kind_ == ModelKind::sbm) return block_weight(totals + more) - block_weight(totals);
    const double outward = -between_change(totals.out, more.out);
    if (!directed_) return outward;
    return outward - between_change(totals.in, more.in) -
           degree_class_change(totals.nodes, more.nodes);
  }
  /// The part of block() that is -ln q (see integer_partitions.hpp). Approximate and slow.
  [[nodiscard]] double degree_prior(const Totals& totals) const;

  /// For the nodes of one class in one block.
  [[nodiscard]] double degree_class(Count nodes) const {
    return criterion_ == Criterion::likelihood ? 0 : between(nodes);
  }

  [[nodiscard]] double degree_class_change(Count nodes, Count more) const {
    return criterion_ == Criterion::likelihood ? 0 : between_change(nodes, more);
  }

  /// The cost of stating the partition and the block matrix. 0 unless it is a description length.
  [[nodiscard]] double prior(std::size_t blocks) const;

 private:
  [[nodiscard]] double beyond_table(Count value) const;
  [[nodiscard]] double change_beyond_table(Count value, Count more) const;
  [[nodiscard]] double log_of(Count value) const {
    return value < logs_.size() ? logs_[value] : std::log(value);
  }

  Criterion criterion_;
  ModelKind kind_;
  bool directed_;
  std::size_t nodes_;
  std::size_t edges_;
  /// between() of small counts.
  std::vector<double> table_;
  /// With 0 for ln 0, since it only ever multiplies 0.
  std::vector<double> logs_;
  std::optional<LogPartitions> partitions_;
};

}  // namespace topoforge
