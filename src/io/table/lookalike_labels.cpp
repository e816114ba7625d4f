#include "io/table/lookalike_labels.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.hpp"
#include "graph/label_index.hpp"

namespace topoforge {
namespace {

/// The value of `12.0`, `1.5` or `1.2e+01`, but not of `12`, or of `1e5` which may be hexadecimal.
std::optional<double> real_value(std::string_view label) {
  if (std::ranges::count(label, '.') != 1 && label.find('+') == std::string_view::npos)
    return std::nullopt;
  double value = 0;
  const char* end = label.data() + label.size();
  if (std::from_chars(label.data(), end, value).ptr != end) return std::nullopt;
  return value;
}

bool is_whole(double value) {
  return std::abs(value) < 1e18 && value == std::floor(value);
}

bool may_have_lookalike(std::string_view label) {
  const auto may_fold = [](char byte) { return (byte >= 'A' && byte <= 'Z') || byte == '\xef'; };
  return std::ranges::any_of(label, may_fold) || label.ends_with('.') || real_value(label);
}

std::string folded(std::string_view label) {
  if (const auto value = real_value(label); value && is_whole(*value)) {
    return std::to_string(std::llround(*value));
  }
  std::string narrow;
  for (; !label.empty(); label.remove_prefix(1)) {
    // U+FF01 to U+FF5E are the full-width forms of ASCII.
    if (label.size() >= 3 && (label.starts_with("\xef\xbc") || label.starts_with("\xef\xbd"))) {
      narrow += static_cast<char>((label[1] == '\xbc' ? 0x20 : 0x60) + (label[2] & 0x3f));
      label.remove_prefix(2);
    } else {
      narrow += label.front();
    }
  }
  if (narrow.ends_with('.')) narrow.pop_back();
  return lower_case(narrow);
}

}  // namespace

LookalikeLabels find_lookalike_labels(const Labels& labels) {
  bool may_have_any = false;
  for (NodeId node = 0; node < labels.size() && !may_have_any; ++node) {
    may_have_any = may_have_lookalike(labels[node]);
  }
  if (!may_have_any) return {};

  Labels forms;
  for (NodeId node = 0; node < labels.size(); ++node) forms.add(folded(labels[node]));
  LabelBatch batch;
  batch.assign(forms);
  const std::span<const NodeId> form_of = LabelIndex().resolve(batch);

  LookalikeLabels found;
  std::vector<NodeId> first_with_form;
  std::size_t number_pairs = 0;
  bool has_fractions = false;  // As AS numbers in dotted notation do, beside which 3.0 is not 3.
  for (NodeId node = 0; node < labels.size(); ++node) {
    const auto value = real_value(labels[node]);
    has_fractions = has_fractions || (value && !is_whole(*value));
    if (form_of[node] == first_with_form.size()) {
      first_with_form.push_back(node);
      continue;
    }
    const std::string_view first = labels[first_with_form[form_of[node]]];
    if (++found.pairs == 1) found.example = excerpt(first) + " and " + excerpt(labels[node]);
    number_pairs += parse_unsigned(forms[node]) && (value || real_value(first));
  }
  found.are_rewritten_numbers = number_pairs >= 3 && !has_fractions;
  return found;
}

}  // namespace topoforge
