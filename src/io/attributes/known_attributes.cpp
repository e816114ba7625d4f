#include "io/attributes/known_attributes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "base/text.hpp"

namespace topoforge {
namespace {

using namespace std::string_view_literals;

constexpr double any = std::numeric_limits<double>::max();

constexpr std::array time_units{Unit{"s", 3},          Unit{"sec", 3}, Unit{"ms", 0},
                                Unit{"msec", 0},       Unit{"us", -3}, Unit{"usec", -3},
                                Unit{"\xc2\xb5s", -3}, Unit{"ns", -6}};
constexpr std::array rate_units{
    Unit{"bps", -6},    Unit{"bit", -6},  Unit{"bit/s", -6}, Unit{"kbps", -3},  Unit{"kbit", -3},
    Unit{"kbit/s", -3}, Unit{"kb/s", -3}, Unit{"mbps", 0},   Unit{"mbit", 0},   Unit{"mbit/s", 0},
    Unit{"mb/s", 0},    Unit{"gbps", 3},  Unit{"gbit", 3},   Unit{"gbit/s", 3}, Unit{"gb/s", 3},
    Unit{"tbps", 6},    Unit{"tbit", 6},  Unit{"tbit/s", 6}, Unit{"tb/s", 6}};

constexpr std::array<KnownAttribute, 10> known_attributes{{
    {"latitude", Owner::node, MergeRule::first, -90, 90},
    {"longitude", Owner::node, MergeRule::first, -180, 360},
    {"x", Owner::node, MergeRule::first, -any, any},
    {"y", Owner::node, MergeRule::first, -any, any},
    {"latency_ms", Owner::edge, MergeRule::least, 0, any, time_units},
    {"capacity_mbps", Owner::edge, MergeRule::sum, 0, any, rate_units},
    {"bytes", Owner::edge, MergeRule::sum, 0, any},
    {"packets", Owner::edge, MergeRule::sum, 0, any},
    {"weight", Owner::edge, MergeRule::sum, -any, any},
    {"relationship", Owner::edge, MergeRule::must_agree, -1, 2, {}, AttributeType::relationship},
}};

enum class Usage {
  always,
  doubtful,
  /// The key may go on with a unit. If it does not, the values must state one.
  needs_unit,
  in_flow_logs,
};

/// One or two keys, as plain_name() spells them. Two are the two directions of a flow, and add up.
struct KeyRow {
  std::string_view attribute;
  std::array<std::string_view, 2> keys;
  Usage usage = Usage::always;
  int unit = 0;
};

/// In the order of their rank.
constexpr std::array<KeyRow, 32> key_rows{{
    {"latitude", {"latitude"}},
    {"latitude", {"lat"}},
    {"latitude", {"poslatitude"}},
    {"longitude", {"longitude"}},
    {"longitude", {"lon"}},
    {"longitude", {"poslongitude"}},
    {"x", {"x"}, Usage::doubtful},
    {"y", {"y"}, Usage::doubtful},
    {"latency_ms", {"latency"}, Usage::needs_unit},
    {"latency_ms", {"delay"}, Usage::needs_unit},
    {"capacity_mbps", {"capacity"}, Usage::needs_unit},
    {"capacity_mbps", {"bandwidth"}, Usage::needs_unit},
    {"capacity_mbps", {"linkspeedraw"}, Usage::always, -6},
    {"weight", {"weight"}},
    {"relationship", {"relationship"}, Usage::doubtful},
    {"bytes", {"bytes"}},
    {"bytes", {"totbytes"}, Usage::in_flow_logs},
    {"bytes", {"srcbytes", "dstbytes"}, Usage::in_flow_logs},
    {"bytes", {"ibyt", "obyt"}, Usage::in_flow_logs},
    {"bytes", {"origipbytes", "respipbytes"}, Usage::in_flow_logs},
    {"bytes", {"origbytes", "respbytes"}, Usage::in_flow_logs},
    {"bytes", {"inbytes", "outbytes"}, Usage::in_flow_logs},
    {"bytes", {"octetdeltacount"}, Usage::in_flow_logs},
    {"bytes", {"framelen"}, Usage::in_flow_logs},
    {"packets", {"packets"}},
    {"packets", {"pkts"}, Usage::in_flow_logs},
    {"packets", {"totpkts"}, Usage::in_flow_logs},
    {"packets", {"srcpkts", "dstpkts"}, Usage::in_flow_logs},
    {"packets", {"ipkt", "opkt"}, Usage::in_flow_logs},
    {"packets", {"origpkts", "resppkts"}, Usage::in_flow_logs},
    {"packets", {"inpkts", "outpkts"}, Usage::in_flow_logs},
    {"packets", {"packetdeltacount"}, Usage::in_flow_logs},
}};

/// `MBps` and `GB/s` count bytes, or were meant to count bits. No unit is guessed.
bool may_count_bytes(std::string_view text) {
  return text.find("Bps") != std::string_view::npos || text.find("B/s") != std::string_view::npos;
}

std::optional<int> unit_named(std::string_view name, const KnownAttribute& attribute) {
  const auto unit = std::ranges::find(attribute.units, name, &Unit::name);
  return unit == attribute.units.end() ? std::nullopt : std::optional(unit->value);
}

/// Dividing keeps 1e9 bit/s at exactly 1000 Mbit/s, which multiplying by 1e-6 would not.
double in_own_unit(double value, int unit) {
  if (unit == 0) return value;
  const double factor = std::pow(10.0, std::abs(unit));
  return unit > 0 ? value * factor : value / factor;
}

/// Whether the text starts as `1,500` does, which is 1.5 in some countries and 1500 in others.
bool has_ambiguous_comma(std::string_view text) {
  const std::string_view number = text.substr(0, text.find_first_not_of("-0123456789,."));
  const std::size_t comma = number.find(',');
  return comma != std::string_view::npos && number.size() == comma + 4 &&
         number.find_first_of(",.") == number.find_last_of(",.") &&
         number.find_first_of("123456789") <= 1 && !number.starts_with('0');
}

/// The text as a program would write it, given that spreadsheets write `1,5`, `1,234,567`,
/// `1.234,5` and `+3`.
std::string in_plain_notation(std::string_view text) {
  std::string plain(text.substr(text.starts_with('+') ? 1 : 0));
  const std::size_t last_mark = plain.find_last_of(",.");
  if (last_mark == std::string::npos) return plain;
  const char mark = plain[last_mark];
  const bool is_decimal = std::ranges::count(plain, mark) == 1;
  const char grouping = is_decimal == (mark == ',') ? '.' : ',';
  for (std::size_t place = 0; (place = plain.find(grouping, place)) != std::string::npos;) {
    if (std::min(plain.find_first_not_of("0123456789", place + 1), plain.size()) != place + 4) {
      return {};
    }
    plain.erase(place, 1);
  }
  std::ranges::replace(plain, ',', '.');
  return plain;
}

}  // namespace

const KnownAttribute* known_attribute(std::string_view name) {
  const auto* const found = std::ranges::find(known_attributes, name, &KnownAttribute::name);
  return found == known_attributes.end() ? nullptr : found;
}

KeyMeaning meaning_of_key(std::string_view key, Owner owner, bool is_flow_log) {
  const std::string name = plain_name(key);
  for (int rank = 0; rank < std::ssize(key_rows) && !name.empty(); ++rank) {
    const auto& [attribute_name, keys, usage, unit] = key_rows[rank];
    const KnownAttribute* attribute = known_attribute(attribute_name);
    if (attribute->owner != owner || (usage == Usage::in_flow_logs && !is_flow_log)) continue;
    if (usage != Usage::needs_unit) {
      if (name == keys[0] || name == keys[1]) {
        return {attribute, unit, rank, usage == Usage::doubtful};
      }
    } else if (name == keys[0]) {
      return {attribute, std::nullopt, rank, true};
    } else if (name.starts_with(keys[0]) && !may_count_bytes(key)) {
      const auto stated = unit_named(name.substr(keys[0].size()), *attribute);
      if (stated) return {attribute, stated, rank};
    }
  }
  return {};
}

double parse_value(std::string_view text, const KeyMeaning& meaning) {
  double value = undefined;
  const char* const end = text.data() + text.size();
  const KnownAttribute& attribute = *meaning.attribute;
  if (attribute.type == AttributeType::relationship) {
    if (const auto word = value_named(relationship_names, lower_case(text))) {
      return static_cast<int>(*word);
    }
    return text.size() <= 2 && std::from_chars(text.data(), end, value).ptr == end &&
                   value == std::floor(value)
               ? value
               : undefined;
  }
  if (std::from_chars(text.data(), end, value).ptr == end) [[likely]] {
    return meaning.unit ? in_own_unit(value, *meaning.unit) : undefined;
  }
  if (has_ambiguous_comma(text) || may_count_bytes(text)) return undefined;
  const std::string plain = in_plain_notation(trim(text));
  value = undefined;
  const char* const number_end =
      std::from_chars(plain.data(), plain.data() + plain.size(), value).ptr;
  const std::string stated = lower_case(trim({number_end, plain.data() + plain.size()}));
  const std::optional<int> unit = stated.empty() ? meaning.unit : unit_named(stated, attribute);
  return unit ? in_own_unit(value, *unit) : undefined;
}

std::string why_unusable(std::string_view text, const KeyMeaning& meaning) {
  const KnownAttribute& attribute = *meaning.attribute;
  const auto cause = [&]() -> std::string {
    if (attribute.type == AttributeType::relationship) return "is not provider, peer or sibling";
    if (has_ambiguous_comma(text)) return "has a comma that may mark decimals or thousands";
    if (const double value = parse_value(text, meaning); std::isfinite(value)) {
      return value < attribute.least ? fmt::format("is below {}", attribute.least)
                                     : fmt::format("is above {}", attribute.most);
    }
    if (std::isfinite(parse_value(text, {.attribute = &attribute}))) return "states no unit";
    return attribute.units.empty() ? "is no number" : "is no number with a known unit";
  };
  return fmt::format("the {} {} {}", attribute.name, excerpt(text), cause());
}

bool means_missing(std::string_view text) {
  constexpr std::array spellings{""sv,     "-"sv,   "na"sv,   "n/a"sv,
                                 "#n/a"sv, "nan"sv, "null"sv, "none"sv};
  return text.size() <= 4 && std::ranges::count(spellings, lower_case(text)) > 0;
}

const Attribute* find_node_names(std::span<const Attribute> node_attributes) {
  const Attribute* names = find_attribute(node_attributes, "label");
  if (names == nullptr) names = find_attribute(node_attributes, "name");
  return names != nullptr && !names->is_understood() ? names : nullptr;
}

}  // namespace topoforge
