#include <fmt/format.h>

#include "common/batch.hpp"
#include "common/compare.hpp"
#include "measure/attribute_figures.hpp"
#include "report/node_rows.hpp"
#include "report/results.hpp"
#include "topoforge/metrics.hpp"

namespace {

using namespace topoforge;
using namespace topoforge::app;

constexpr const char* examples = R"(  graph-metrics as.txt.gz
  graph-metrics --metrics clustering,mean_path_length --format csv samples/
  graph-metrics --metrics behaviour,latency,capacity backbone.graphml
  graph-metrics --per-node nodes.csv backbone.graphml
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

void write_nodes(Output& output, const LoadedGraph& loaded, const DistanceOptions& options) {
  const std::vector<NodeFigures> figures = measure_nodes(loaded.graph, options);
  write_node_rows(output, loaded, figures);
  const std::string estimated = estimated_columns(figures);
  if (estimated.empty()) return;
  say("--per-node has estimates, which --distances exact avoids, of: " + estimated);
}

/// Writes a result for each graph, and returns the exit status.
int measure_each(Batch& batch, const MetricOptions& options, const std::string& per_node_path) {
  const std::set<FigureGroup> groups = attribute_groups_of(options);
  // The rows of nodes show their names, which are text.
  batch.read_options.only_understood = per_node_path.empty();
  if (groups.empty() && per_node_path.empty()) batch.read_options.all_attributes = false;
  const std::vector<BatchItem> items = batch.items();
  if (items.size() > 1 && !per_node_path.empty()) throw UsageError("--per-node takes one graph");
  const auto per_node = batch.tool().open_output(per_node_path);
  // Whoever asks for all figures wants those that the graph has.
  const bool wants_all = options.wanted.size() == figure_table().size();
  const int status =
      batch.run(items, "measuring",
                [&](const std::string& path, LoadedGraph loaded, const Progress& progress) {
                  if (wants_all) {
                    drop_faulty_attributes(loaded);
                  } else {
                    warn_of_lacking(path, loaded, groups);
                  }
                  MetricOptions own = options;
                  own.distances.progress = progress;
                  if (per_node) write_nodes(*per_node, loaded, own.distances);
                  return Analysis{.result = metrics_record(
                                      path, measure_attributed_graph(std::move(loaded), own))};
                });
  if (per_node && status == exit_success) per_node->commit();
  return status;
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
  std::string per_node;
  tool.output_file("--per-node", {"csv"}, "Write each node's degree, centralities and more",
                   per_node);
  tool.excludes("--reference", {"--metrics", "--per-node"});
  Batch batch(tool, AttributeUse::understood);

  return tool.run(argc, argv, [&] {
    if (options.distances.method == DistanceMethod::exact) {
      tool.refuse_with("--distances exact", {"--replicates"});
    }
    if (!options.wanted.empty() && per_node.empty() && !needs_distances(options)) {
      tool.refuse_with("--metrics that need no distances", {"--distances", "--replicates"});
    }
    options.distances.seed = tool.analysis_seed();
    if (!reference.empty()) return compare_ensembles(batch, reference, report, options.distances);
    if (!report.empty()) throw UsageError("--report draws a comparison, and so needs --reference");
    return measure_each(batch, options, per_node);
  });
}
