#include "report/results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "measure/histogram.hpp"
#include "topoforge/shatter.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

void add_standard_errors(Record& record, const GraphMetrics& metrics) {
  std::map<std::string_view, Estimate> figures = metrics.figures;
  if (metrics.distances) {  // One search gives all three, whichever was asked for.
    const DistanceErrors& errors = metrics.distances->errors;
    figures["mean_path_length"].standard_error = errors.mean_path_length;
    figures["closeness"].standard_error = errors.closeness;
    figures["effective_diameter"].standard_error = errors.effective_diameter;
  }
  for (const Figure& figure : figure_table()) {
    if (figure.is(Figure::estimated) && figures.contains(figure.name)) {
      record.push_back(
          {"standard_error." + std::string(figure.name), figures[figure.name].standard_error});
    }
  }
}

/// As "1000:0.75 10000:0.25", for the commonest values.
std::string shares_of(Histogram histogram) {
  constexpr std::size_t most_values = 12;
  const double total = count_of(histogram);
  std::ranges::stable_sort(histogram, std::greater(), &CountedValue::count);
  histogram.resize(std::min(histogram.size(), most_values));
  std::ranges::sort(histogram, {}, &CountedValue::value);
  std::vector<std::string> shares;
  for (const auto [value, count] : histogram)
    shares.push_back(fmt::format("{}:{:.4g}", short_number(value), count / total));
  return fmt::format("{}", fmt::join(shares, " "));
}

void add_comparison(Record& record, const ShatterComparison& comparison) {
  record.push_back({"comparison.p_value", comparison.p_value});
  for (const auto& [measure, reference, value, effect, p_value] : comparison.differences) {
    const std::string name = "comparison." + measure;
    record.insert(record.end(), {{name + ".reference", reference},
                                 {name + ".difference", value - reference},
                                 {name + ".effect", effect},
                                 {name + ".p_value", p_value}});
  }
}

}  // namespace

Record metrics_record(const std::string& file, const GraphMetrics& metrics) {
  Record record{{"file", file},
                {"directed", metrics.directed},
                {"nodes", metrics.nodes},
                {"edges", metrics.edges},
                {"components", metrics.components}};
  if (metrics.distances) {
    record.push_back(
        {"distances", std::string(name_of(distance_method_names, metrics.distances->method))});
  }
  for (const Figure& figure : figure_table()) {
    if (!metrics.figures.contains(figure.name)) continue;
    const double value = metrics.value(figure.name);
    Field field{"largest_component." + std::string(figure.name), value};
    if (figure.is(Figure::whole) && std::isfinite(value))
      field.value = static_cast<std::uint64_t>(value);
    record.push_back(std::move(field));
  }
  if (metrics.spreads.contains("capacity"))
    record.push_back(
        {"largest_component.capacity_shares", shares_of(metrics.spreads.at("capacity"))});
  add_standard_errors(record, metrics);
  if (metrics.distances) {
    record.push_back(
        {"diameter_is_lower_bound", metrics.distances->method != DistanceMethod::exact});
  }
  return record;
}

Record shatter_record(const std::string& file, const ShatterResult& result,
                      const std::optional<ShatterComparison>& comparison) {
  Record record{{"file", file},
                {"nodes", result.nodes},
                {"edges", result.edges},
                {"eigenvalue", result.eigenvalue},
                {"distances", std::string(name_of(distance_method_names, result.distances))},
                {"runs", result.runs.size()},
                {"runs_with_peak", result.moments_of("edges").count()}};
  for (const PointMeasure& measure : point_measures()) {
    const std::string name = "shattering_point." + std::string(measure.name);
    const Moments moments = result.moments_of(measure.name);
    record.insert(record.end(), {{name + ".mean", moments.mean()}, {name + ".sd", moments.sd()}});
  }
  if (comparison) add_comparison(record, *comparison);
  for (const auto& [pattern, value, expected, holds] : find_patterns(result)) {
    const std::string name = "patterns." + pattern;
    record.insert(
        record.end(),
        {{name + ".value", value}, {name + ".holds", holds}, {name + ".expected", expected}});
  }
  record.push_back({"resemblance", describe_resemblance(result)});
  return record;
}

std::vector<Record> curve_records(const std::string& file, const ShatterResult& result) {
  std::vector<Record> records;
  for (std::size_t index = 0; index < result.runs.size(); ++index) {
    const ShatterRun& run = result.runs[index];
    for (const Stage& stage : run.curve) {
      records.push_back({{"file", file},
                         {"run", index},
                         {"edges", stage.edges},
                         {"nodes", stage.nodes},
                         {"effective_diameter", stage.effective_diameter},
                         {"giant_nodes", stage.giant_nodes},
                         {"giant_edges", stage.giant_edges},
                         {"reachable_pairs", stage.reachable_pairs},
                         {"is_peak", run.has_peak && run.highest.stage.edges == stage.edges}});
    }
  }
  return records;
}

}  // namespace topoforge
