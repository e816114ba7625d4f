#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "common/suffixes.hpp"
#include "common/tool.hpp"
#include "io/table/node_table.hpp"
#include "report/model_plot.hpp"
#include "report/summaries.hpp"
#include "topoforge/fit.hpp"
#include "topoforge/model.hpp"

namespace {

using namespace topoforge;
using namespace topoforge::app;

constexpr const char* examples = R"(  sbm-fit as.txt.gz -o model.json --plot blocks.svg
  sbm-fit -k 4 --model sbm --assignments blocks.tsv hot.txt | sbm-generate --method dcbm
  sbm-fit --directed --columns src,dst --partition subnets.tsv flows.csv
)";

Partition load_partition(const std::string& path, const Labels& labels,
                         std::optional<BlockId> blocks) {
  Partition partition = Partition::from_labels(load_blocks(path, labels));
  if (blocks.value_or(partition.blocks) == partition.blocks) return partition;
  throw UsageError(fmt::format("-k is {}, but {} has {}", *blocks, input_name(path),
                               counted(partition.blocks, "block")));
}

/// Refuses a bad value in what the model would learn, and warns of a choice that it cannot learn.
void check_attributes(const LoadedGraph& loaded, const ReadOptions& reading) {
  const auto is_learned = [](std::string_view name) {
    return std::ranges::count(learned_link_attributes, name) > 0;
  };
  for (const Attribute& attribute : loaded.edge_attributes) {
    if (attribute.fault.empty() || !is_learned(attribute.name)) continue;
    const bool is_chosen =
        std::ranges::count(reading.attributes, attribute.name, &AttributeChoice::name) > 0;
    throw DataError(attribute.fault + "; correct it, or " +
                    (is_chosen ? "leave out its --attribute" : "give --no-attributes"));
  }
  for (const AttributeChoice& choice : reading.attributes) {
    if (is_learned(choice.name)) continue;
    say_warning("a model has no place for the attribute " + excerpt(choice.name));
  }
}

struct Request {
  explicit Request(Tool& tool) {
    tool.positional("GRAPH", "A file, or - for standard input", graph_path);
    tool.option("-k,--blocks", "N|auto",
                "N blocks of most likelihood, or (default) the shortest description",
                [&](const std::string& text) {
                  if (text != "auto")
                    search.blocks = static_cast<BlockId>(number_in(text, 1, max_nodes));
                });
    tool.choice("--model", "With degree correction (default) or without", search.kind,
                model_kind_names);
    tool.choice("--search", "Default: multilevel; kl is the paper's search", search.method,
                search_method_names);
    tool.real("--effort", "Trades time for fit (default 1)", search.effort, 0.1, 1000);
    tool.number("--restarts", "Independent searches, of which the best is kept", search.restarts, 1,
                1'000'000);
    tool.input_file("--partition", "FILE", "Take the blocks from node, block rows", partition_path);
    tool.excludes("--partition", {"--search", "--restarts", "--effort"});
    tool.output_file("--assignments", {"tsv", "csv"}, "Write each node's label, block and id",
                     assignments_path);
    tool.output_file("--plot", {"svg"}, "Draw the block matrix and the graph of blocks", plot_path);
    tool.reads_graphs(reading, AttributeUse::understood);
    tool.flag("--multigraph", "Keep loops and repeated edges", [&] { reading.multigraph = true; });
  }

  SearchOptions search;
  ReadOptions reading;
  std::string graph_path;
  std::string partition_path;
  std::string assignments_path;
  std::string plot_path;
};

}  // namespace

int main(int argc, char** argv) {
  Tool tool("sbm-fit", "Fit a stochastic block model to a graph, and write the model as JSON.",
            examples);
  Request request(tool);
  return tool.run(argc, argv, [&] {
    auto& [search, reading, graph_path, partition_path, assignments_path, plot_path] = request;
    if (search.method == SearchMethod::kernighan_lin) tool.refuse_with("--search kl", {"--effort"});
    require_suffix(tool.output, {"json"});
    graph_path = tool.input_path(graph_path);
    tool.check_files({graph_path});
    const auto output = tool.open_output(tool.output);
    const auto assignments = tool.open_output(assignments_path);
    const auto plot = tool.open_output(plot_path);

    const LoadedGraph loaded = load_graph(graph_path, reading);
    check_attributes(loaded, reading);
    const EdgeList& graph = loaded.graph;
    const Labels& labels = loaded.labels;
    if (graph.edges.empty()) throw DataError(input_name(graph_path), "the graph has no edges");
    search.seed = tool.analysis_seed();
    search.progress = progress_line("fitting");
    const Partition partition = partition_path.empty()
                                    ? find_partition(graph, search)
                                    : load_partition(partition_path, labels, search.blocks);
    const FittedModel fitted = build_model(loaded, partition, search.kind);
    say(summarise_fit(fitted));
    if (const auto names = fitted.model.attribute_names(); !names.empty()) {
      say(fmt::format("learned the attribute{} {}", names.size() > 1 ? "s" : "",
                      fmt::join(names, ", ")));
    }

    if (assignments) {
      const char delimiter = format_suffix(assignments_path) == "csv" ? ',' : '\t';
      write_assignments(*assignments, labels, fitted, delimiter);
    }
    if (plot) plot->write(plot_model(fitted.model, file_title(graph_path)));
    output->write(format_model(fitted.model));
    // The next tool in a pipe may open the assignments as soon as the model has ended.
    if (assignments) assignments->commit();
    if (plot) plot->commit();
    output->commit();
    return exit_success;
  });
}
