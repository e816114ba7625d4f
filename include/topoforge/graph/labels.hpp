#pragma once

#include <span>
#include <string_view>

#include "topoforge/base/buffer.hpp"
#include "topoforge/base/types.hpp"

namespace topoforge {

/// The name of each node, as the bytes that the input had.
class Labels {
 public:
  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(starts_.size() - 1); }

  std::string_view operator[](NodeId node) const {
    return {bytes_.data() + starts_[node], starts_[node + 1] - starts_[node]};
  }

  /// Names the next node and returns its id.
  NodeId add(std::string_view label) {
    const std::size_t start = bytes_.size();
    bytes_.resize(start + label.size());
    label.copy(bytes_.data() + start, label.size());
    starts_.push_back(bytes_.size());
    return size() - 1;
  }

  void clear() {
    bytes_.clear();
    starts_.resize(1);
  }

  /// The labels of `nodes`, in that order.
  [[nodiscard]] Labels select(std::span<const NodeId> nodes) const {
    Labels selected;
    for (const NodeId node : nodes) selected.add((*this)[node]);
    return selected;
  }

 private:
  Buffer<char> bytes_;
  Buffer<std::size_t> starts_{0};
};

}  // namespace topoforge
