#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "report/comparison_formats.hpp"
#include "report/comparison_verdict.hpp"

namespace topoforge {
namespace {

std::string percent(double share) {
  return std::isnan(share) ? "null" : fmt::format("{:.2f}%", 100 * share);
}

/// With the measuring error, where that shows.
std::string percent(double error, double measuring_error) {
  const bool shows = !std::isnan(error) && measuring_error >= 0.00005;
  return percent(error) + (shows ? fmt::format(" ± {:.2f}", 100 * measuring_error) : "");
}

std::array<Named<MeanError>, 3> mean_errors(const Ensemble& ensemble) {
  return {{{"score", ensemble.score()},
           {"unsteered_error", ensemble.unsteered_error()},
           {"behaviour_error", ensemble.behaviour_error()}}};
}

std::string with_spread(const Moments& moments) {
  if (moments.count() < 2) return short_number(moments.mean());
  return fmt::format(fmt::runtime(moments.sd() < 99 ? "{} ± {:.2g}" : "{} ± {:.0f}"),
                     short_number(moments.mean()), moments.sd());
}

std::string aligned(const Rows& rows) {
  const auto width_of = [](const std::string& cell) {  // In characters, of which ± is one.
    return static_cast<std::size_t>(
        std::ranges::count_if(cell, [](char byte) { return (byte & 0xc0) != 0x80; }));
  };
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], width_of(row[column]));
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      text += row[column];
      text += column + 1 < row.size() ? std::string(widths[column] + 2 - width_of(row[column]), ' ')
                                      : "\n";
    }
  }
  return text;
}

Rows figure_section(const std::vector<Ensemble>& ensembles, std::string title, std::size_t begin,
                    std::size_t end) {
  Rows rows{{std::move(title)}, {"original"}};
  for (std::size_t index = begin; index < end; ++index) {
    const ComparedFigure& compared = ensembles.front().figures[index];
    rows[0].emplace_back(compared.figure->name);
    rows[1].push_back(short_number(compared.original.value));
  }
  for (const Ensemble& ensemble : ensembles) {
    std::vector<std::string> values{printable(ensemble.name)};
    std::vector<std::string> errors{"  error"};
    for (std::size_t index = begin; index < end; ++index) {
      const ComparedFigure& compared = ensemble.figures[index];
      values.push_back(with_spread(compared.samples));
      errors.push_back(!compared.is_judged ? "other size"
                                           : percent(compared.error(), compared.measuring_error()) +
                                                 (compared.is_outlier() ? " *" : ""));
    }
    rows.insert(rows.end(), {values, errors});
  }
  return rows;
}

}  // namespace

Record comparison_record(const std::string& reference, const Ensemble& ensemble) {
  Record record{{"file", ensemble.name},
                {"reference", reference},
                {"samples", ensemble.samples},
                {"distances", std::string(ensemble.has_exact_distances ? "exact" : "estimated")}};
  record.insert(record.end(), {{"score", ensemble.score().error},
                               {"unsteered_error", ensemble.unsteered_error().error}});
  const auto add_moments = [&](const std::string& name, const Moments& moments) {
    record.insert(record.end(), {{name + ".mean", moments.mean()}, {name + ".sd", moments.sd()}});
  };
  add_moments("degree_distance", ensemble.degree_distance);
  add_moments("overlap", ensemble.overlap);
  record.push_back({"behaviour_error", ensemble.behaviour_error().error});
  for (const auto& [name, mean] : mean_errors(ensemble))
    record.push_back({"measuring_error." + std::string(name), mean.measuring_error});
  record.push_back({"verdict", verdict(ensemble)});
  for (const ComparedFigure& compared : ensemble.figures) {
    const std::string name = fmt::format(
        "{}.{}", name_of(figure_group_names, compared.figure->group), compared.figure->name);
    record.push_back({name + ".original", compared.original.value});
    add_moments(name, compared.samples);
    record.insert(record.end(), {{name + ".error", compared.error()},
                                 {name + ".measuring_error", compared.measuring_error()},
                                 {name + ".outlier", compared.is_outlier()}});
  }
  return record;
}

std::vector<Rows> figure_rows(const std::vector<Ensemble>& ensembles) {
  constexpr std::size_t most_columns = 5;
  const std::vector<ComparedFigure>& figures = ensembles.front().figures;
  std::vector<Rows> sections;
  for (std::size_t begin = 0, end = 0; begin < figures.size(); begin = end) {
    const FigureGroup group = figures[begin].figure->group;
    while (end < std::min(begin + most_columns, figures.size()) &&
           figures[end].figure->group == group)
      ++end;
    sections.push_back(
        figure_section(ensembles, std::string(name_of(figure_group_names, group)), begin, end));
  }
  return sections;
}

Rows summary_rows(const std::vector<Ensemble>& ensembles) {
  Rows summary{{"", "samples"}};
  for (const auto& [name, mean] : mean_errors(ensembles.front())) summary[0].emplace_back(name);
  summary[0].insert(summary[0].end(), {"degree_distance", "overlap", "distances"});
  for (const Ensemble& ensemble : ensembles) {
    std::vector<std::string> row{printable(ensemble.name), std::to_string(ensemble.samples)};
    for (const auto& [name, mean] : mean_errors(ensemble))
      row.push_back(percent(mean.error, mean.measuring_error));
    row.insert(row.end(), {fmt::format("{:.4f}", ensemble.degree_distance.mean()),
                           percent(ensemble.overlap.mean()),
                           ensemble.has_exact_distances ? "exact" : "estimated"});
    summary.push_back(std::move(row));
  }
  return summary;
}

std::string comparison_table(const std::vector<Ensemble>& ensembles) {
  std::string text;
  for (const Rows& rows : figure_rows(ensembles)) text += aligned(rows) + "\n";
  text += aligned(summary_rows(ensembles));
  for (const Ensemble& ensemble : ensembles)
    text += fmt::format("\n{}: {}\n", printable(ensemble.name), verdict(ensemble));
  return text;
}

}  // namespace topoforge
