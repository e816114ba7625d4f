#include "model/file/json_member.hpp"

#include <fmt/format.h>

#include "topoforge/error.hpp"

namespace topoforge {
namespace {

/// The parser would spend a hundred bytes on each open bracket.
void check_nesting(std::string_view text) {
  constexpr std::ptrdiff_t deepest = 100;
  std::ptrdiff_t depth = 0;
  bool is_in_string = false;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const char byte = text[place];
    if (byte == '\\') ++place;
    if (byte == '"') is_in_string = !is_in_string;
    if (is_in_string) continue;
    depth += int{byte == '[' || byte == '{'} - int{byte == ']' || byte == '}'};
    if (depth > deepest) throw DataError(fmt::format("is nested past the limit of {}", deepest));
  }
}

}  // namespace

Json parse_model_json(std::string_view text) {
  check_nesting(text);
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    const std::string_view cause = message.substr(message.find(' ') + 1);
    throw DataError(
        fmt::format("the model is cut short or damaged: {}",
                    cause.substr(0, std::min(cause.find("; last read"), std::size_t{200}))));
  }
}

std::string Member::path_of(std::string_view key) const {
  return fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key);
}

Member Member::operator[](std::string_view key) const {
  if (!has(key)) throw DataError("the model has no " + path_of(key));
  visited_.insert(&value_[key]);
  return {value_[key], path_of(key), visited_};
}

Member Member::section(std::string_view key) const {
  static const Json empty = Json::object();
  if (!has(key)) return {empty, path_of(key), visited_};
  Member member = (*this)[key];
  member.require(member.value_.is_object(), "an object");
  return member;
}

std::vector<Count> Member::counts() const {
  require(value_.is_array(), "a list");
  std::vector<Count> counts;
  counts.reserve(value_.size());
  for (const Json& entry : value_) counts.push_back(count_in(entry, 2 * max_edges));
  return counts;
}

bool Member::flag() const {
  require(value_.is_boolean(), "true or false");
  return value_.get<bool>();
}

std::string Member::text() const {
  require(value_.is_string(), "a string");
  return value_.get<std::string>();
}

std::vector<std::string> Member::texts() const {
  require(value_.is_array() && std::all_of(value_.begin(), value_.end(),
                                           [](const Json& entry) { return entry.is_string(); }),
          "a list of strings");
  return value_.get<std::vector<std::string>>();
}

std::vector<std::string> Member::unvisited() const {
  std::vector<std::string> paths;
  std::vector<Member> objects{*this};
  for (std::size_t next = 0; next < objects.size(); ++next) {
    const Member object = objects[next];
    for (const auto& entry : object.value_.items()) {
      if (!visited_.contains(&entry.value())) {
        paths.push_back(object.path_of(entry.key()));
      } else if (entry.value().is_object()) {
        objects.push_back(object[entry.key()]);
      }
    }
  }
  return paths;
}

void Member::require(bool holds, std::string_view what) const {
  if (!holds) throw DataError(fmt::format("the model's {} must be {}", path_, what));
}

Count Member::count_in(const Json& value, std::size_t limit) const {
  // The library's own conversion would accept -1 and 2.7.
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() > limit) {
    require(false, fmt::format("in whole numbers from 0 to {}", limit));
  }
  return value.get<Count>();
}

double Member::number_in(const Json& value) const {
  require(value.is_number(), "a number");
  return value.get<double>();
}

}  // namespace topoforge
