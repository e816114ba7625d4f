#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace topoforge {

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
