#include <fmt/format.h>

#include "common/batch.hpp"
#include "common/compare.hpp"
#include "measure/attribute_figures.hpp"
#include "report/results.hpp"
#include "topoforge/metrics.hpp"

namespace {

using namespace topoforge;
using namespace topoforge::app;

constexpr const char* examples = R"(  graph-metrics as.txt.gz
  graph-metrics --metrics clustering,mean_path_length --format csv samples/
  graph-metrics --metrics behaviour,latency,capacity backbone.graphml
  graph-metrics --metrics policy 20250901.as-rel2.txt.bz2
  graph-metrics --reference as.txt.gz --report report.html faithful-samples/ 2k-samples/
  sbm-fit as.txt.gz | sbm-generate | graph-metrics --reference as.txt.gz
)";

/// The figures that a list of names asks for. The counts are always among them.
std::set<std::string_view> parse_metrics(std::string_view list) {
  std::set<std::string_view> wanted{"nodes", "edges"};
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    const std::string_view name = trim(list.substr(start, end - start));
    const std::optional<FigureGroup> group = value_named(figure_group_names, name);
    for (const Figure& figure : figure_table()) {
      if (name == "all" || figure.group == group) wanted.insert(figure.name);
    }
    if (!group && name != "all" && name != "size" && name != "components")
      wanted.insert(figure_named(name).name);
    start = end + 1;
  }
  return wanted;
}

/// Whether any of the wanted figures rests on distances, as measuring a single edge shows.
bool needs_distances(const MetricOptions& options) {
  return measure_graph({.node_count = 2, .edges = {{0, 1}}}, {.wanted = options.wanted})
      .distances.has_value();
}

std::set<FigureGroup> attribute_groups_of(const MetricOptions& options) {
  std::set<FigureGroup> groups;
  for (const std::string_view name : options.wanted) {
    if (is_of_attributes(figure_named(name).group)) groups.insert(figure_named(name).group);
  }
  return groups;
}

void warn_of_lacking(const std::string& path, const LoadedGraph& loaded,
                     const std::set<FigureGroup>& groups) {
  for (const FigureGroup group : groups) {
    if (has_attributes_for(group, loaded)) continue;
    say_warning(fmt::format(
        "{0}: has no {1}{2}, so its {3} figures are null; --attribute {1}=COLUMN names one",
        input_name(path), name_of(attributes_of_groups, group),
        group == FigureGroup::latency ? " or coordinates" : "",
        name_of(figure_group_names, group)));
  }
}

}  // namespace

int main(int argc, char** argv) {
  Tool tool("graph-metrics", "Measure graphs: their counts, and their largest component's figures.",
            examples);
  MetricOptions options;
  tool.option("--metrics", "A,B",
              "Only these figures, or: size (the counts), behaviour, unsteered, latency, capacity, "
              "policy, traffic, all",
              [&](const std::string& list) { options.wanted = parse_metrics(list); });
  tool.choice("--distances", "Default: auto, which is exact while that is quick, else sampled",
              options.distances.method, distance_method_names);
  tool.number("--replicates", "Independent estimates to average for sampled and anf distances",
              options.distances.replicates, 2, 100'000);
  std::string reference;
  tool.input_file("--reference", "ORIGINAL",
                  "Compare the inputs with it; a directory is one ensemble", reference);
  std::string report;
  tool.output_file("--report", {"html", "htm"}, "Draw the comparison as one self-contained page",
                   report);
  tool.excludes("--reference", {"--metrics"});
  Batch batch(tool, AttributeUse::understood);

  return tool.run(argc, argv, [&] {
    if (options.distances.method == DistanceMethod::exact) {
      tool.refuse_with("--distances exact", {"--replicates"});
    }
    if (!options.wanted.empty() && !needs_distances(options)) {
      tool.refuse_with("--metrics that need no distances", {"--distances", "--replicates"});
    }
    options.distances.seed = tool.analysis_seed();
    if (!reference.empty()) return compare_ensembles(batch, reference, report, options.distances);
    if (!report.empty()) throw UsageError("--report draws a comparison, and so needs --reference");
    const std::set<FigureGroup> groups = attribute_groups_of(options);
    if (groups.empty()) batch.read_options.all_attributes = false;
    // Whoever asks for all figures wants those that the graph has.
    const bool wants_all = options.wanted.size() == figure_table().size();
    return batch.run(batch.items(), "measuring",
                     [&](const std::string& path, LoadedGraph loaded, const Progress& progress) {
                       if (wants_all) {
                         drop_faulty_attributes(loaded);
                       } else {
                         warn_of_lacking(path, loaded, groups);
                       }
                       MetricOptions own = options;
                       own.distances.progress = progress;
                       return Analysis{.result = metrics_record(
                                           path, measure_attributed_graph(std::move(loaded), own))};
                     });
  });
}
