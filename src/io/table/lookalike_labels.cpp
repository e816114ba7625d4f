#include "io/table/lookalike_labels.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "graph/label_index.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

/// The value of `12.0`, `1.5` or `1.2e+01`, but not of `12`, or of `1e5` which may be hexadecimal.
double real_value(std::string_view label) {
  double value = undefined;
  const char* end = label.data() + label.size();
  const bool is_real = std::ranges::count(label, '.') == 1 || std::ranges::count(label, '+') == 1;
  return is_real && std::from_chars(label.data(), end, value).ptr == end ? value : undefined;
}

std::string folded(std::string_view label) {
  const double value = real_value(label);
  if (std::abs(value) < 1e18 && value == std::floor(value))
    return std::to_string(std::llround(value));
  std::string narrow;
  for (; !label.empty(); label.remove_prefix(1)) {
    // U+FF01 to U+FF5E are the full-width forms of ASCII.
    const bool is_wide = label.size() >= 3 && label[0] == '\xef' && (label[1] & 0xfe) == 0xbc;
    narrow +=
        is_wide ? static_cast<char>(0x20 + ((label[1] & 1) << 6) + (label[2] & 0x3f)) : label[0];
    label.remove_prefix(is_wide ? 2 : 0);
  }
  if (narrow.ends_with('.')) narrow.pop_back();
  return lower_case(narrow);
}

}  // namespace

void check_lookalike_labels(LoadedGraph& loaded, bool are_confirmed, const std::string& file) {
  const Labels& labels = loaded.labels;
  const auto may_fold = [](char byte) { return (byte >= 'A' && byte <= 'Z') || byte == '\xef'; };
  bool may_have_any = false;
  for (NodeId node = 0; node < labels.size() && !may_have_any; ++node) {
    may_have_any = std::ranges::any_of(labels[node], may_fold) || labels[node].ends_with('.') ||
                   !std::isnan(real_value(labels[node]));
  }
  if (!may_have_any) return;
  Labels forms;
  for (NodeId node = 0; node < labels.size(); ++node) forms.add(folded(labels[node]));
  LabelBatch batch;
  batch.assign(forms);
  const std::span<const NodeId> form_of = LabelIndex().resolve(batch);

  std::vector<NodeId> first_with_form;
  std::string example;
  std::size_t numbers = 0;
  for (NodeId node = 0; node < labels.size(); ++node) {
    // Beside fractions, as AS numbers in dotted notation are, 3.0 is not 3.
    are_confirmed |= std::fmod(real_value(labels[node]), 1) > 0;
    if (form_of[node] == first_with_form.size()) first_with_form.push_back(node);
    const NodeId first = first_with_form[form_of[node]];
    if (first == node) continue;
    if (example.empty()) example = excerpt(labels[first]) + " and " + excerpt(labels[node]);
    numbers += !std::isnan(std::fmin(real_value(labels[first]), real_value(labels[node])));
  }
  const std::string pairs = counted(labels.size() - first_with_form.size(), "pair") + " like this";
  if (numbers >= 3 && !are_confirmed) {
    throw DataError(file,
                    example + " would be two nodes (" + pairs +
                        "); save the ids as whole numbers, or confirm them by giving --columns");
  }
  if (example.empty()) return;
  loaded.notes.push_back(example + " are two nodes, since labels are bytes (" + pairs + ")");
}

}  // namespace topoforge
