#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "report/comparison_formats.hpp"

namespace topoforge {
namespace {

std::string percent(double share) {
  return std::isnan(share) ? "null" : fmt::format("{:.2f}%", 100 * share);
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
      values.push_back(with_spread(ensemble.figures[index].samples));
      errors.push_back(percent(ensemble.figures[index].error()));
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
                {"distances", std::string(ensemble.has_exact_distances ? "exact" : "estimated")},
                {"score", ensemble.score()},
                {"unsteered_error", ensemble.mean_error(FigureGroup::unsteered)}};
  const auto add_moments = [&](const std::string& name, const Moments& moments) {
    record.insert(record.end(), {{name + ".mean", moments.mean()}, {name + ".sd", moments.sd()}});
  };
  add_moments("degree_distance", ensemble.degree_distance);
  add_moments("overlap", ensemble.overlap);
  for (const ComparedFigure& compared : ensemble.figures) {
    const std::string name = fmt::format(
        "{}.{}", name_of(figure_group_names, compared.figure->group), compared.figure->name);
    record.push_back({name + ".original", compared.original.value});
    add_moments(name, compared.samples);
    record.push_back({name + ".error", compared.error()});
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
    sections.push_back(figure_section(
        ensembles, group == FigureGroup::unsteered ? "not steered" : "", begin, end));
  }
  return sections;
}

Rows summary_rows(const std::vector<Ensemble>& ensembles) {
  Rows summary{
      {"", "samples", "score", "unsteered_error", "degree_distance", "overlap", "distances"}};
  for (const Ensemble& ensemble : ensembles) {
    summary.push_back(
        {printable(ensemble.name), std::to_string(ensemble.samples), percent(ensemble.score()),
         percent(ensemble.mean_error(FigureGroup::unsteered)),
         fmt::format("{:.4f}", ensemble.degree_distance.mean()), percent(ensemble.overlap.mean()),
         ensemble.has_exact_distances ? "exact" : "estimated"});
  }
  return summary;
}

std::string comparison_table(const std::vector<Ensemble>& ensembles) {
  std::string text;
  for (const Rows& rows : figure_rows(ensembles)) text += aligned(rows) + "\n";
  return text + aligned(summary_rows(ensembles));
}

}  // namespace topoforge
