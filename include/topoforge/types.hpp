#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string_view>

namespace topoforge {

using NodeId = std::uint32_t;
using BlockId = std::uint32_t;
/// A number of nodes, edges or edge ends. Widen before multiplying two of them.
using Count = std::uint32_t;
using Seed = std::uint64_t;

/// The limits keep twice the edge count within a Count, which halves the size of every index.
inline constexpr std::size_t max_nodes = 1'000'000'000;
inline constexpr std::size_t max_edges = 2'000'000'000;

inline constexpr NodeId no_node = std::numeric_limits<NodeId>::max();

/// What a figure holds where it has no value. Reports print it as null.
inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

constexpr std::size_t divide_up(std::size_t total, std::size_t part) {
  return (total + part - 1) / part;
}

/// Told how far a long job has come. It may be empty, and is called from any thread.
using Progress = std::function<void(std::size_t done, std::size_t total)>;

/// An enumerator with the word that stands for it on the command line and in files.
template <class Enum>
struct Named {
  std::string_view name;
  Enum value;
};

template <class Enum, std::size_t Size>
using Names = std::array<Named<Enum>, Size>;

template <class Enum, std::size_t Size>
constexpr std::string_view name_of(const Names<Enum, Size>& names, Enum value) {
  for (const auto& entry : names) {
    if (entry.value == value) return entry.name;
  }
  return {};
}

template <class Enum, std::size_t Size>
constexpr std::optional<Enum> value_named(const Names<Enum, Size>& names, std::string_view name) {
  for (const auto& entry : names) {
    if (entry.name == name) return entry.value;
  }
  return std::nullopt;
}

}  // namespace topoforge
