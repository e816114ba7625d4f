#include "io/table/column_names.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace topoforge {
namespace {

using namespace std::string_view_literals;
using NamePair = std::pair<std::string_view, std::string_view>;

// Those of nfdump, Argus, Zeek, SiLK, NetFlow 9 and IPFIX.
constexpr std::array flow_log_names{NamePair{"sa", "da"},
                                    NamePair{"srcaddr", "dstaddr"},
                                    NamePair{"saddr", "daddr"},
                                    NamePair{"idorigh", "idresph"},
                                    NamePair{"sip", "dip"},
                                    NamePair{"ipv4srcaddr", "ipv4dstaddr"},
                                    NamePair{"sourceipv4address", "destinationipv4address"}};
constexpr std::array address_nouns{"ip"sv,      "ipv6"sv,   "addr"sv,
                                   "address"sv, "ipaddr"sv, "ipaddress"sv};
constexpr std::array other_headings{""sv,       "index"sv,    "row"sv,     "no"sv, "edge"sv,
                                    "edgeid"sv, "linkid"sv,   "time"sv,    "ts"sv, "timestamp"sv,
                                    "date"sv,   "datetime"sv, "unnamed0"sv};
constexpr std::array source_words{"source"sv, "src"sv, "from"sv, "origin"sv, "start"sv};
constexpr std::array target_words{"target"sv, "dst"sv, "dest"sv, "destination"sv,
                                  "to"sv,     "tgt"sv, "end"sv};
constexpr std::array nouns{"node"sv,   "id"sv,     "nodeid"sv, "nid"sv,  "vertex"sv, "name"sv,
                           "label"sv,  "host"sv,   "router"sv, "as"sv,   "asn"sv,    "col"sv,
                           "column"sv, "device"sv, "site"sv,   "city"sv, "user"sv,   "endpoint"sv};
constexpr std::array ordinals{NamePair{"1", "2"}, NamePair{"a", "b"}};

std::string normalised(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](char byte) { return " _-.:"sv.find(byte) != std::string_view::npos; });
  return plain;
}

bool is_address_noun(std::string_view word) {
  return std::ranges::find(address_nouns, word) != address_nouns.end();
}

bool is_noun(std::string_view word) {
  return is_address_noun(word) || std::ranges::find(nouns, word) != nouns.end();
}

/// Whether the name is `word` with a noun of the kind before or after it.
bool has_noun(std::string_view name, std::string_view word, bool (*is_of_kind)(std::string_view)) {
  return (name.starts_with(word) && is_of_kind(name.substr(word.size()))) ||
         (name.ends_with(word) && is_of_kind(name.substr(0, name.size() - word.size())));
}

template <class IsSource, class IsTarget>
std::optional<EdgeColumns> find_pair(const std::vector<std::string>& names, IsSource is_source,
                                     IsTarget is_target) {
  const auto source = std::ranges::find_if(names, is_source);
  const auto target = std::ranges::find_if(names, is_target);
  if (source == names.end() || target == names.end()) return std::nullopt;
  return EdgeColumns{static_cast<std::size_t>(source - names.begin()),
                     static_cast<std::size_t>(target - names.begin())};
}

}  // namespace

std::optional<NamedEdgeColumns> find_edge_columns(std::span<const std::string_view> row) {
  std::vector<std::string> names;
  for (const std::string_view field : row) names.push_back(normalised(field));
  const auto equal_to = [](std::string_view word) {
    return [word](std::string_view name) { return name == word; };
  };
  const auto built_on = [](std::string_view word) {
    return [word](std::string_view name) { return name == word || has_noun(name, word, is_noun); };
  };
  const auto noun_and = [](std::string_view ordinal) {
    return [ordinal](std::string_view name) {
      return name.ends_with(ordinal) && is_noun(name.substr(0, name.size() - 1));
    };
  };

  for (const auto& [source, target] : flow_log_names) {
    if (const auto columns = find_pair(names, equal_to(source), equal_to(target))) {
      return NamedEdgeColumns{*columns, true};
    }
  }
  // The plainest words come first: beside `source` and `target`, `start` and `end` are times.
  for (const std::string_view source : source_words) {
    for (const std::string_view target : target_words) {
      if (const auto columns = find_pair(names, built_on(source), built_on(target))) {
        return NamedEdgeColumns{*columns,
                                has_noun(names[columns->source], source, is_address_noun)};
      }
    }
  }
  for (const auto& [first, second] : ordinals) {
    if (const auto columns = find_pair(names, noun_and(first), noun_and(second))) {
      return NamedEdgeColumns{*columns};
    }
  }
  return std::nullopt;
}

bool names_no_node(std::string_view heading) {
  return std::ranges::find(other_headings, normalised(heading)) != other_headings.end();
}

}  // namespace topoforge
