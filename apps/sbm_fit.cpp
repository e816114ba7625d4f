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
#include "topoforge/privacy.hpp"

namespace {

using namespace topoforge;
using namespace topoforge::app;

constexpr const char* examples =
    R"(  sbm-fit as.txt.gz -o model.json --plot blocks.svg --block-table blocks.csv
  sbm-fit -k 4 --model sbm --assignments blocks.tsv hot.txt | sbm-generate --method dcbm
  sbm-fit --directed --columns src,dst --partition subnets.tsv flows.csv
  sbm-fit --private 2 conn.log -o shareable.json
)";

/// A nested model takes the file's levels, or else gets some above the file's blocks.
FittedModel fit_to_partition(const LoadedGraph& loaded, const std::string& path,
                             const SearchOptions& search) {
  PartitionTable table = load_blocks(path, loaded.labels, search.nested);
  const Partition partition = Partition::from_labels(std::move(table.block_of));
  if (search.blocks.value_or(partition.blocks) != partition.blocks) {
    throw UsageError(fmt::format("-k is {}, but {} has {}", *search.blocks, input_name(path),
                                 counted(partition.blocks, "block")));
  }
  FittedModel fitted = build_model(loaded, partition, search.kind);
  if (search.nested)
    nest_model(fitted.model,
               table.parents.empty() ? find_parents(fitted.model, search.seed) : table.parents);
  return fitted;
}

/// Refuses a bad value in what the model would learn, and warns of a choice that it cannot learn.
void check_attributes(const LoadedGraph& loaded, const ReadOptions& reading) {
  const auto is_learned = [](std::string_view name) {
    constexpr std::array<std::string_view, 4> coordinates{"latitude", "longitude", "x", "y"};
    return std::ranges::count(learned_link_attributes, name) +
               std::ranges::count(coordinates, name) >
           0;
  };
  const auto check = [&](const Attribute& attribute) {
    if (attribute.fault.empty() || !is_learned(attribute.name)) return;
    const bool is_chosen =
        std::ranges::count(reading.attributes, attribute.name, &AttributeChoice::name) > 0;
    throw DataError(attribute.fault + "; correct it, or " +
                    (is_chosen ? "leave out its --attribute" : "give --no-attributes"));
  };
  std::ranges::for_each(loaded.node_attributes, check);
  std::ranges::for_each(loaded.edge_attributes, check);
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
    tool.flag("--nested", "Also group the blocks, level by level; finds smaller ones",
              [&] { search.nested = true; });
    tool.choice("--search", "Default: multilevel; kl is the paper's search", search.method,
                search_method_names);
    tool.real("--effort", "Trades time for fit (default 1)", search.effort, 0.1, 1000);
    tool.number("--restarts", "Independent searches, of which the best is kept", search.restarts, 1,
                1'000'000);
    tool.input_file("--partition", "FILE", "Take the blocks from node, block rows", partition_path);
    tool.excludes("--partition", {"--search", "--restarts", "--effort"});
    tool.real("--private", "Hide each link, with this epsilon of differential privacy", epsilon,
              least_epsilon, most_epsilon);
    tool.output_file("--assignments", {"tsv", "csv"}, "Write each node's label, block and id",
                     assignments_path);
    tool.output_file("--block-table", {"csv"}, "Write each block's role, degrees and main members",
                     block_table_path);
    tool.output_file("--plot", {"svg"}, "Draw the block matrix and the graph of blocks", plot_path);
    tool.reads_graphs(reading, AttributeUse::understood);
    tool.flag("--multigraph", "Keep loops and repeated edges", [&] { reading.multigraph = true; });
  }

  SearchOptions search;
  ReadOptions reading;
  double epsilon = 0;
  std::string graph_path;
  std::string partition_path;
  std::string assignments_path;
  std::string block_table_path;
  std::string plot_path;
};

void refuse_what_is_not_private(const Tool& tool) {
  constexpr std::array<std::pair<const char*, const char*>, 5> refusals{
      {{"--seed", "whoever knew the seed could take the noise off"},
       {"--largest-component", "one link can decide which nodes are kept"},
       {"--partition", "its blocks may tell of the links"},
       {"--multigraph", "the noise hides a link, but not how often it repeats"},
       {"--attribute", "a private model has no attributes"}}};
  for (const auto& [name, reason] : refusals) {
    if (!tool.was_given(name)) continue;
    throw UsageError(fmt::format("{} cannot be given with --private: {}", name, reason));
  }
  tool.refuse_with("--private", {"--blocks", "--search", "--restarts", "--effort"});
}

FittedModel fit_privately(const EdgeList& graph, const Request& request) {
  FittedModel fitted = naming_file(input_name(request.graph_path), [&] {
    return fit_private_model(graph, request.epsilon, request.search.kind);
  });
  // The levels come from the model alone, and so spend nothing.
  if (request.search.nested)
    nest_model(fitted.model, find_parents(fitted.model, request.search.seed));
  say(fmt::format("spent epsilon {} on this model; each further fit of the graph spends it again",
                  request.epsilon));
  return fitted;
}

FittedModel fit_plainly(const LoadedGraph& loaded, const Request& request) {
  check_attributes(loaded, request.reading);
  if (loaded.graph.edges.empty()) {
    throw DataError(input_name(request.graph_path), "the graph has no edges");
  }
  SearchOptions search = request.search;
  search.progress = progress_line("fitting");
  if (request.partition_path.empty()) return fit_model(loaded, search);
  return fit_to_partition(loaded, request.partition_path, search);
}

/// What to try if the search was free to choose and found no blocks, and otherwise nothing.
std::string_view one_block_hint(const Model& model, const Request& request) {
  const bool was_free = !request.search.blocks && request.partition_path.empty() && !model.epsilon;
  if (!was_free || model.blocks() > 1) return {};
  return "one block describes this graph best; to see roles or regions all the same, ask for some, "
         "as in -k 4 --model sbm or -k 4";
}

/// Writes to whichever of the two outputs is not null.
void describe_blocks(const FittedModel& fitted, const LoadedGraph& loaded, const Request& request,
                     Output* table, Output* plot) {
  const Model& model = fitted.model;
  const std::vector<BlockProfile> profiles = profile_blocks(fitted, loaded);
  if (table != nullptr) table->write(format_block_table(profiles, model.directed));
  if (plot == nullptr) return;
  plot->write(
      plot_model(model, profiles, file_title(request.graph_path), one_block_hint(model, request)));
}

}  // namespace

int main(int argc, char** argv) {
  Tool tool("sbm-fit", "Fit a stochastic block model to a graph, and write the model as JSON.",
            examples);
  Request request(tool);
  return tool.run(argc, argv, [&] {
    auto& [search, reading, epsilon, graph_path, partition_path, assignments_path, block_table_path,
           plot_path] = request;
    const bool is_private = tool.was_given("--private");
    if (is_private) {
      refuse_what_is_not_private(tool);
      reading.all_attributes = false;
    }
    // Members are shown with their names, which are text.
    reading.only_understood = block_table_path.empty() && plot_path.empty();
    search.seed = tool.analysis_seed();
    if (search.method == SearchMethod::kernighan_lin) tool.refuse_with("--search kl", {"--effort"});
    require_suffix(tool.output, {"json"});
    graph_path = tool.input_path(graph_path);
    tool.check_files({graph_path});
    const auto output = tool.open_output(tool.output);
    const auto assignments = tool.open_output(assignments_path);
    const auto block_table = tool.open_output(block_table_path);
    const auto plot = tool.open_output(plot_path);

    if (is_private) say("the next line describes the real graph, and is not private");
    const LoadedGraph loaded = load_graph(graph_path, reading);
    const FittedModel fitted =
        is_private ? fit_privately(loaded.graph, request) : fit_plainly(loaded, request);
    say(summarise_fit(fitted));
    const std::string_view hint = one_block_hint(fitted.model, request);
    if (!hint.empty()) say(std::string(hint));
    if (const auto names = fitted.model.attribute_names(); !names.empty()) {
      say(fmt::format("learned the attribute{} {}", names.size() > 1 ? "s" : "",
                      fmt::join(names, ", ")));
    }

    if (assignments) {
      const char delimiter = format_suffix(assignments_path) == "csv" ? ',' : '\t';
      write_assignments(*assignments, loaded.labels, fitted, delimiter);
    }
    if (block_table || plot)
      describe_blocks(fitted, loaded, request, block_table.get(), plot.get());
    output->write(format_model(fitted.model));
    // The next tool in a pipe may open the assignments as soon as the model has ended.
    for (Output* file : {assignments.get(), block_table.get(), plot.get(), output.get()}) {
      if (file != nullptr) file->commit();
    }
    return exit_success;
  });
}
