#include <algorithm>

#include "base/parallel.hpp"
#include "topoforge/graph.hpp"

namespace topoforge {

void Labels::append(const Labels& others) {
  const std::size_t first_byte = bytes_.size();
  bytes_.resize(first_byte + others.bytes_.size());
  std::ranges::copy(others.bytes_, bytes_.data() + first_byte);
  const std::size_t first_label = starts_.size();
  starts_.resize(first_label + others.size());
  std::ranges::transform(std::span(others.starts_).subspan(1), starts_.data() + first_label,
                         [&](std::size_t start) { return first_byte + start; });
}

Labels Labels::select(std::span<const NodeId> nodes) const {
  constexpr std::size_t chunk_size = 1 << 16;
  constexpr std::size_t lead = 16;
  const auto select_chunk = [&](std::size_t chunk) {
    const auto own = nodes.subspan(chunk * chunk_size);
    Labels part;
    for (std::size_t place = 0; place < std::min(chunk_size, own.size()); ++place) {
      // A label is two cache misses away: its start, and then its bytes.
      if (place + 2 * lead < own.size()) {
        prefetch_line(&starts_[own[place + 2 * lead]]);
        prefetch_line((*this)[own[place + lead]].data());
      }
      part.add((*this)[own[place]]);
    }
    return part;
  };
  if (nodes.size() <= chunk_size) return select_chunk(0);
  Labels selected;
  selected.reserve(nodes.size(), bytes_.size());
  parallel_in_order(divide_up(nodes.size(), chunk_size), 2 * thread_count(), select_chunk,
                    [&](std::size_t /*chunk*/, const Labels& part) { selected.append(part); });
  return selected;
}

}  // namespace topoforge
