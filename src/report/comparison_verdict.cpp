#include "report/comparison_verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/record.hpp"

namespace topoforge {
namespace {

/// Steered figures vary so little that even a harmless miss is an outlier. Those below this are
/// named last, without their sizes.
constexpr double slight_miss = 0.01;

/// "a", "a and b", "a, b and c".
std::string listed(std::span<const std::string> items) {
  if (items.size() == 1) return items.front();
  return fmt::format("{} and {}", fmt::join(items.first(items.size() - 1), ", "), items.back());
}

/// Whether the samples lack all figures of a kind of attribute, of which the original has some.
bool lacks(const Ensemble& ensemble, FigureGroup group) {
  bool is_expected = false;
  for (const ComparedFigure& compared : ensemble.figures) {
    if (compared.figure->group != group) continue;
    if (compared.samples.count() > 0) return false;
    is_expected = is_expected || !std::isnan(compared.original.value);
  }
  return is_expected && is_of_attributes(group);
}

/// Empty if there are no outliers.
std::string list_outliers(const Ensemble& ensemble) {
  std::vector<ComparedFigure> outliers;
  std::ranges::copy_if(ensemble.figures, std::back_inserter(outliers),
                       [&](const ComparedFigure& compared) {
                         return compared.is_outlier() && !lacks(ensemble, compared.figure->group);
                       });
  std::ranges::stable_sort(outliers, std::greater(), [](const ComparedFigure& compared) {
    return std::isnan(compared.error()) ? INFINITY : compared.error();
  });
  std::vector<std::string> large;
  std::vector<std::string> slight;
  for (const ComparedFigure& compared : outliers) {
    const std::string_view name = compared.figure->name;
    if (std::isnan(compared.error())) {
      large.push_back(fmt::format("{} ({} against {})", name, short_number(compared.samples.mean()),
                                  short_number(compared.original.value)));
    } else if (compared.error() >= slight_miss) {
      large.push_back(fmt::format("{} ({:+.{}f}%)", name, 100 * compared.signed_error(),
                                  compared.error() < 0.1 ? 1 : 0));
    } else {
      slight.emplace_back(name);
    }
  }
  std::string by_much = large.empty() ? "" : "on " + listed(large);
  if (slight.empty()) return by_much;
  return by_much + (large.empty() ? "only" : ", and") + " by under 1% on " + listed(slight);
}

std::string verdict_on_figures(const Ensemble& ensemble) {
  const std::string outliers = list_outliers(ensemble);
  if (ensemble.samples == 1) {
    return outliers.empty()
               ? "The sample equals the original, within measuring error, on every figure."
               : "The sample differs from the original, beyond measuring error, " + outliers +
                     "; it takes more samples to tell which of that is chance.";
  }
  if (outliers.empty()) {
    return fmt::format(
        "The original lies within the spread of the {} samples, or within measuring error, on "
        "every figure.",
        ensemble.samples);
  }
  return fmt::format(
      "The {} samples miss the original, by more than their spread and measuring error, {}.",
      ensemble.samples, outliers);
}

}  // namespace

std::string verdict(const Ensemble& ensemble) {
  std::vector<std::string> lacking;
  for (const auto& [name, group] : figure_group_names) {
    if (lacks(ensemble, group)) lacking.emplace_back(name);
  }
  std::string text = verdict_on_figures(ensemble);
  if (!lacking.empty())
    text += fmt::format(" That leaves out {}, which only the original has.", listed(lacking));
  if (ensemble.other_sizes.count() == 0) return text;
  return fmt::format(
      "At {:.3g} times the original's size, only figures that carry over are judged, and counts "
      "such as bridges are divided by that factor. {}",
      ensemble.other_sizes.mean(), text);
}

}  // namespace topoforge
