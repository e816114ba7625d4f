#include "report/summaries.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "topoforge/metrics.hpp"

namespace topoforge {

std::string summarise_fit(const FittedModel& fitted) {
  constexpr std::size_t most_listed = 8;
  const Model& model = fitted.model;
  std::vector<Count> sorted = model.block_sizes;
  std::ranges::sort(sorted);
  const std::string sizes = sorted.size() <= most_listed
                                ? fmt::format("{} nodes", fmt::join(model.block_sizes, ", "))
                                : fmt::format("{} to {} nodes, median {}", sorted.front(),
                                              sorted.back(), sorted[sorted.size() / 2]);
  const std::string levels =
      model.parents ? fmt::format("; levels of {} blocks", fmt::join(model.levels(), ", ")) : "";
  const double change = model.description_length / fitted.one_block_description_length - 1;
  return fmt::format(
      "{} of {}{}; log-likelihood {:.2f}; description length {:.1f} nats against {:.1f} for one "
      "block ({:+.1f}%)",
      counted(model.blocks(), "block"), sizes, levels, model.log_likelihood,
      model.description_length, fitted.one_block_description_length,
      std::isfinite(change) ? 100 * change : 0);
}

std::string summarise_ignored(const Model& model) {
  constexpr std::size_t most_listed = 8;
  std::vector<std::string> names;
  for (const std::string& path : model.ignored) {
    names.push_back(names.size() < most_listed ? excerpt(path) : "...");
    if (names.size() > most_listed) break;
  }
  return fmt::format("samples ignore what this release does not know of the model: {}",
                     fmt::join(names, ", "));
}

std::string summarise_sample(const Sample& sample) {
  if (!sample.misses) {
    const auto [loops, repeats] = sample.dropped;
    if (loops + repeats == 0) return {};
    return fmt::format("dropped {} and {}", counted(loops, "loop"),
                       counted(repeats, "repeated edge"));
  }
  std::vector<std::string> parts;
  for (const Figure& figure : figure_table()) {
    if (!sample.misses->figures.contains(figure.name)) continue;
    parts.push_back(fmt::format("{} {:+.2f}%", figure.name, 100 * sample.misses->of(figure.name)));
  }
  if (parts.empty()) return {};
  return fmt::format("off its targets by: {}", fmt::join(parts, ", "));
}

}  // namespace topoforge
