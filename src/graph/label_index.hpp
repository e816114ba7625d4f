#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "topoforge/graph.hpp"

namespace topoforge {

/// A run of labels, prepared on any thread so that little is left for the one that numbers them.
/// It refers to the labels' text and does not own it.
class LabelBatch {
 public:
  /// Labels that are plain decimal numbers below this are looked up in an array, not by hash.
  static constexpr std::uint32_t number_limit = 100'000'000;

  /// Adds the label that is `number` (below number_limit) written without leading zeros.
  void add_number(std::uint32_t number) { codes_.push_back(number); }
  void add(std::string_view label);
  /// Replaces its labels by these.
  void assign(const Labels& labels);

  [[nodiscard]] std::size_t size() const { return codes_.size(); }
  void clear() {
    codes_.clear();
    texts_.clear();
  }

 private:
  friend class LabelIndex;
  struct HashedText {
    std::string_view text;
    std::uint32_t hash;
  };

  /// A number, or number_limit for the next of texts_.
  std::vector<std::uint32_t> codes_;
  std::vector<HashedText> texts_;
};

/// Gives labels node ids in the order of their first appearance. O(1) expected time a label, and
/// memory linear in the input whatever numbers the labels spell.
class LabelIndex {
 public:
  /// The node of each label of the batch. The span lasts until the batch is next changed.
  std::span<const NodeId> resolve(LabelBatch& batch);

  /// The node with this label, which is added if it is new.
  NodeId resolve(std::string_view label);

  [[nodiscard]] const Labels& labels() const { return labels_; }
  Labels take_labels() && { return std::move(labels_); }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    NodeId node = no_node;
  };

  NodeId resolve_unlisted_number(std::uint32_t number);
  NodeId resolve_text(std::string_view text, std::uint32_t hash);
  Slot& slot_for(std::string_view text, std::uint32_t hash);
  void prefetch_texts(std::span<const LabelBatch::HashedText> upcoming) const;
  void grow_slots();

  Labels labels_;
  std::size_t labels_seen_ = 0;
  Buffer<NodeId> node_of_number_;
  /// Linear probing. Unlike a library's map it can be prefetched, and stores no key.
  Buffer<Slot> slots_ = Buffer<Slot>(64);
  std::size_t slots_used_ = 0;
  LabelBatch single_;
};

}  // namespace topoforge
