#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "topoforge/buffer.hpp"
#include "topoforge/types.hpp"

namespace topoforge {

/// A list of values for each key, all in one array (compressed sparse rows).
template <class Value>
struct Groups {
  Buffer<Count> starts{0};
  Buffer<Value> values;

  [[nodiscard]] std::size_t size() const { return starts.size() - 1; }
  [[nodiscard]] Count size_of(std::size_t key) const { return starts[key + 1] - starts[key]; }
  std::span<const Value> operator[](std::size_t key) const {
    return {values.data() + starts[key], size_of(key)};
  }
  std::span<Value> operator[](std::size_t key) {
    return {values.data() + starts[key], size_of(key)};
  }

  /// Adds a key with this list.
  void append(std::span<const Value> list) {
    values.resize(starts.back() + list.size());
    std::ranges::copy(list, values.data() + starts.back());
    starts.push_back(static_cast<Count>(values.size()));
  }
  void clear() {
    starts.resize(1);
    values.clear();
  }
};

/// A stable, parallel counting sort in O(items + keys). `visit(item, emit)` is called twice for
/// each item, and must make the same `emit(key, value)` calls both times. The second time, `emit`
/// returns the value's place among all values.
///
/// The items are cut into consecutive parts, and each part counts its keys. A prefix sum over keys
/// and then parts gives every part its own range within each key's list, which the second pass
/// fills without locks. The result does not depend on the number of parts.
template <class Value, class Visit>
Groups<Value> group_by_key(std::size_t items, std::size_t keys, const Visit& visit) {
  // Each part needs a counter for every key, which pays only if it has more items than keys.
  const std::size_t worthwhile_parts = items / std::max<std::size_t>(2 * keys, 1 << 15);
  const std::size_t parts = worthwhile_parts > 1 ? std::min(worthwhile_parts, thread_count()) : 1;
  const auto visit_part = [&](std::size_t part, const auto& emit) {
    const std::size_t end = items * (part + 1) / parts;
    for (std::size_t item = items * part / parts; item < end; ++item) visit(item, emit);
  };

  std::vector<Buffer<Count>> cursors(parts);
  parallel_for(parts, [&](std::size_t part) {
    cursors[part].assign(keys, 0);
    visit_part(part, [counts = cursors[part].data()](std::size_t key, const Value& /*value*/) {
      return counts[key]++;
    });
  });

  Groups<Value> groups;
  groups.starts.resize(keys + 1);
  Count total = 0;
  for (std::size_t key = 0; key < keys; ++key) {
    groups.starts[key] = total;
    for (auto& cursor : cursors) total += std::exchange(cursor[key], total);
  }
  groups.starts[keys] = total;

  groups.values.resize(total);
  parallel_for(parts, [&](std::size_t part) {
    visit_part(part, [cursor = cursors[part].data(), values = groups.values.data()](
                         std::size_t key, const Value& value) {
      values[cursor[key]] = value;
      return cursor[key]++;
    });
  });
  return groups;
}

/// For each key, the indices at which `key_of` holds it, in rising order.
inline Groups<Count> group_indices(std::span<const Count> key_of, std::size_t keys) {
  return group_by_key<Count>(key_of.size(), keys, [&](std::size_t index, const auto& emit) {
    emit(key_of[index], static_cast<Count>(index));
  });
}

}  // namespace topoforge
