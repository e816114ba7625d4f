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
  for (const Figure& figure : std::span(ensembles.front().original).subspan(begin, end - begin)) {
    rows[0].push_back(figure.name);
    rows[1].push_back(short_number(figure.value));
  }
  for (const Ensemble& ensemble : ensembles) {
    std::vector<std::string> values{printable(ensemble.name)};
    std::vector<std::string> errors{"  error"};
    for (std::size_t index = begin; index < end; ++index) {
      values.push_back(with_spread(ensemble.figures[index]));
      errors.push_back(percent(ensemble.error(index)));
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
                {"score", ensemble.mean_error(FigureUse::scored)},
                {"unsteered_error", ensemble.mean_error(FigureUse::unsteered)}};
  const auto add_moments = [&](const std::string& name, const Moments& moments) {
    record.insert(record.end(), {{name + ".mean", moments.mean()}, {name + ".sd", moments.sd()}});
  };
  add_moments("degree_distance", ensemble.degree_distance);
  add_moments("overlap", ensemble.overlap);
  for (std::size_t index = 0; index < ensemble.original.size(); ++index) {
    const Figure& figure = ensemble.original[index];
    const std::string name =
        (figure.use == FigureUse::unsteered ? "unsteered." : "metrics.") + figure.name;
    record.push_back({name + ".original", figure.value});
    add_moments(name, ensemble.figures[index]);
    record.push_back({name + ".error", ensemble.error(index)});
  }
  return record;
}

std::vector<Rows> figure_rows(const std::vector<Ensemble>& ensembles) {
  const std::vector<Figure>& figures = ensembles.front().original;
  const auto steered = static_cast<std::size_t>(
      std::ranges::find(figures, FigureUse::unsteered, &Figure::use) - figures.begin());
  return {figure_section(ensembles, "", 0, steered / 2),
          figure_section(ensembles, "", steered / 2, steered),
          figure_section(ensembles, "not steered", steered, figures.size())};
}

Rows summary_rows(const std::vector<Ensemble>& ensembles) {
  Rows summary{
      {"", "samples", "score", "unsteered_error", "degree_distance", "overlap", "distances"}};
  for (const Ensemble& ensemble : ensembles) {
    summary.push_back({printable(ensemble.name), std::to_string(ensemble.samples),
                       percent(ensemble.mean_error(FigureUse::scored)),
                       percent(ensemble.mean_error(FigureUse::unsteered)),
                       fmt::format("{:.4f}", ensemble.degree_distance.mean()),
                       percent(ensemble.overlap.mean()),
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
