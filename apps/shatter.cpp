#include "topoforge/shatter.hpp"

#include "base/random.hpp"
#include "common/batch.hpp"
#include "report/results.hpp"
#include "report/shatter_plots.hpp"

namespace {

using namespace topoforge;
using namespace topoforge::app;

constexpr const char* examples = R"(  shatter --runs 10 --plot shatter.svg as.txt.gz
  sbm-generate model.json | shatter --reference as.txt.gz
  shatter --report points.html --format csv datasets/
)";

TitledShattering shatter_reference(const std::string& path, const EdgeList& graph,
                                   ShatterOptions options) {
  // The permutation test needs runs that are independent of the other graphs'.
  options.seed = derive_seed(options.seed, no_node);
  options.progress = progress_line("shattering the reference");
  return {file_title(path), naming_file(input_name(path), [&] { return shatter(graph, options); })};
}

/// Either output may be null.
void draw(std::vector<TitledShattering> graphs, const std::optional<TitledShattering>& reference,
          Output* plot, Output* report) {
  if (plot != nullptr)
    plot->write(plot_shattering(graphs.front(), reference ? &*reference : nullptr));
  if (reference) graphs.push_back(*reference);
  if (report != nullptr) report->write(shatter_report(graphs));
  if (plot != nullptr) plot->commit();
  if (report != nullptr) report->commit();
}

}  // namespace

int main(int argc, char** argv) {
  Tool tool("shatter",
            "Crash-test graphs: thin their edges at random, and measure them where the effective\n"
            "diameter peaks. Direction is ignored.",
            examples);
  ShatterOptions options;
  std::string reference_path;
  std::string plot_path;
  std::string report_path;
  Batch batch(tool);
  tool.section("Options");
  tool.number("--runs", "Random orders of the edges (default 10, and up to 100 with --reference)",
              options.runs, 1, 100'000);
  tool.choice("--start", "Begin at 1/eigenvalue of the edges (default), or at 0.5% of them",
              options.start, shatter_start_names);
  tool.choice("--distances", "Default: auto, which is exact for small graphs, else sampled",
              options.distances, distance_method_names);
  tool.input_file("--reference", "ORIGINAL", "Test whether each graph shatters as this one does",
                  reference_path);
  tool.output_file("--curve", {"csv"}, "Write every stage of every run", batch.details_path);
  tool.output_file("--plot", {"svg"}, "Draw the ShatterPlot of one graph", plot_path);
  tool.output_file("--report", {"html", "htm"}, "Draw the shattering points of many graphs",
                   report_path);

  return tool.run(argc, argv, [&] {
    tool.refuse_with("shatter, which ignores direction", {"--directed"});
    options.seed = tool.analysis_seed();
    batch.read_options.directed = false;
    const std::vector<BatchItem> items = batch.items();
    if (!plot_path.empty() && items.size() > 1)
      throw UsageError("--plot draws one graph; --report draws many");
    const auto plot = tool.open_output(plot_path);
    const auto report = tool.open_output(report_path);
    std::optional<TitledShattering> reference;
    if (!reference_path.empty()) {
      const EdgeList graph = load_graph(reference_path, batch.read_options).graph;
      if (!tool.was_given("--runs")) options.runs = runs_to_compare(graph.edges.size());
      reference = shatter_reference(reference_path, graph, options);
    }

    std::vector<TitledShattering> drawn;
    const int status = batch.run(
        items, "shattering",
        [&](const std::string& path, const LoadedGraph& loaded, const Progress& progress) {
          ShatterOptions own = options;
          own.progress = progress;
          const ShatterResult result = shatter(loaded.graph, own);
          std::optional<ShatterComparison> comparison;
          if (reference) comparison = compare_shattering(result, reference->result, options.seed);
          Analysis analysis{.result = shatter_record(path, result, comparison)};
          if (!batch.details_path.empty()) analysis.details = curve_records(path, result);
          if (plot || report)
            analysis.on_written = [&drawn, path, result] {
              drawn.push_back({file_title(path), result});
            };
          return analysis;
        });
    if (!drawn.empty()) draw(std::move(drawn), reference, plot.get(), report.get());
    return status;
  });
}
