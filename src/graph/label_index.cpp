// Numbering labels is the one step of reading that must run in order, so it is kept short. Threads
// parse and hash the labels beforehand. Small numbers, the usual labels, are then looked up in an
// array, and all others in a hash table whose slots are fetched some labels ahead.

#include "graph/label_index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "base/text.hpp"

namespace topoforge {
namespace {

std::uint32_t hash_of(std::string_view text) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
}

}  // namespace

void LabelBatch::add(std::string_view label) {
  constexpr std::size_t most_digits = 8;
  const auto number = label.size() <= most_digits ? parse_unsigned(label) : std::nullopt;
  if (number && (label.size() == 1 || label.front() != '0')) {
    return add_number(static_cast<std::uint32_t>(*number));
  }
  codes_.push_back(number_limit);
  texts_.push_back({label, hash_of(label)});
}

void LabelBatch::assign(const Labels& labels) {
  clear();
  for (NodeId place = 0; place < labels.size(); ++place) add(labels[place]);
}

std::span<const NodeId> LabelIndex::resolve(LabelBatch& batch) {
  labels_seen_ += batch.size();
  std::span<const LabelBatch::HashedText> texts = batch.texts_;
  for (std::uint32_t& code : batch.codes_) {
    if (code < node_of_number_.size() && node_of_number_[code] != no_node) {
      code = node_of_number_[code];
    } else if (code < LabelBatch::number_limit) {
      code = resolve_unlisted_number(code);
    } else {
      prefetch_texts(texts);
      code = resolve_text(texts.front().text, texts.front().hash);
      texts = texts.subspan(1);
    }
  }
  return batch.codes_;
}

NodeId LabelIndex::resolve(std::string_view label) {
  single_.clear();
  single_.add(label);
  return resolve(single_).front();
}

NodeId LabelIndex::resolve_unlisted_number(std::uint32_t number) {
  const fmt::format_int digits(number);
  const std::string_view text(digits.data(), digits.size());
  if (number >= node_of_number_.size()) {
    // The array may grow only as the input does; until then the number is hashed like any text.
    if (number > 16 * std::min<std::size_t>(labels_seen_, 1 << 19) + labels_seen_ / 2) {
      return resolve_text(text, hash_of(text));
    }
    node_of_number_.resize(std::min(std::bit_ceil(number + 1), LabelBatch::number_limit), no_node);
  }
  const NodeId hashed = slots_used_ > 0 ? slot_for(text, hash_of(text)).node : no_node;
  return node_of_number_[number] = hashed != no_node ? hashed : labels_.add(text);
}

NodeId LabelIndex::resolve_text(std::string_view text, std::uint32_t hash) {
  if (2 * slots_used_ >= slots_.size()) grow_slots();
  Slot& slot = slot_for(text, hash);
  if (slot.node == no_node) {
    slot = {hash, labels_.add(text)};
    ++slots_used_;
  }
  return slot.node;
}

LabelIndex::Slot& LabelIndex::slot_for(std::string_view text, std::uint32_t hash) {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t index = hash & mask;; index = (index + 1) & mask) {
    Slot& slot = slots_[index];
    if (slot.node == no_node || (slot.hash == hash && labels_[slot.node] == text)) return slot;
  }
}

/// A look-up is a chain of cache misses, so each link is fetched some labels before the next.
void LabelIndex::prefetch_texts(std::span<const LabelBatch::HashedText> upcoming) const {
  constexpr std::size_t stride = 12;
  if (upcoming.size() <= 2 * stride) return;
  const std::size_t mask = slots_.size() - 1;
  prefetch_line(&slots_[upcoming[2 * stride].hash & mask]);
  const NodeId likely = slots_[upcoming[stride].hash & mask].node;
  if (likely != no_node) prefetch_line(labels_[likely].data());
}

void LabelIndex::grow_slots() {
  const Buffer<Slot> old = std::exchange(slots_, Buffer<Slot>(2 * slots_.size()));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.node == no_node) continue;
    std::size_t index = slot.hash & mask;
    while (slots_[index].node != no_node) index = (index + 1) & mask;
    slots_[index] = slot;
  }
}

}  // namespace topoforge
