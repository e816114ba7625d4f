#include "common/compare.hpp"

#include <set>

#include "report/comparison_formats.hpp"
#include "report/comparison_page.hpp"

namespace topoforge::app {

namespace {

/// Leaves out the folders, unless only they tell the ensembles apart.
void shorten_names(std::vector<Ensemble>& ensembles) {
  std::set<std::string> titles;
  for (const Ensemble& ensemble : ensembles) {
    if (!titles.insert(file_title(ensemble.name)).second) return;
  }
  for (Ensemble& ensemble : ensembles) ensemble.name = file_title(ensemble.name);
}

/// Which inputs a report draws: the first of each of a few ensembles, or two of the only one.
std::set<std::size_t> items_to_draw(const std::vector<BatchItem>& items) {
  constexpr std::size_t most_drawn = 5;
  std::set<std::size_t> drawn;
  for (std::size_t index = 0; index < items.size() && drawn.size() < most_drawn; ++index) {
    if (index == 0 || items[index].argument != items[index - 1].argument) drawn.insert(index);
  }
  if (drawn.size() == 1) drawn.insert(1);
  return drawn;
}

}  // namespace

void drop_faulty_attributes(LoadedGraph& loaded) {
  for (Attributes* attributes : {&loaded.node_attributes, &loaded.edge_attributes}) {
    std::erase_if(*attributes, [](const Attribute& attribute) {
      if (!attribute.fault.empty())
        say_warning(attribute.fault + "; measured without " + attribute.name);
      return !attribute.fault.empty();
    });
  }
}

int compare_ensembles(Batch& batch, const std::string& reference_path,
                      const std::string& report_path, const DistanceOptions& distances) {
  const std::vector<BatchItem> items = batch.ensemble_items();
  const auto output = batch.tool().open_output(batch.tool().output);
  const auto report = batch.tool().open_output(report_path);
  // In a pipe from sbm-fit, this is measured while the sample is still being made.
  LoadedGraph original = load_graph_among_others(reference_path, batch.read_options, false);
  drop_faulty_attributes(original);
  batch.has_reference = true;
  if (original.node_attributes.empty() && original.edge_attributes.empty())
    batch.read_options.all_attributes = false;
  const Reference reference = naming_file(input_name(reference_path), [&] {
    return Reference(std::move(original),
                     {.distances = distances, .wants_distributions = !report_path.empty()});
  });

  std::vector<Ensemble> ensembles;
  const std::set<std::size_t> to_draw = report ? items_to_draw(items) : std::set<std::size_t>();
  std::vector<TitledGraph> drawn;
  const auto compare = [&](std::size_t index, LoadedGraph sample, const Progress& /*progress*/) {
    drop_faulty_attributes(sample);
    SampleFigures figures = reference.compare(sample);
    if (!to_draw.contains(index) || !is_drawn_in_page(sample.graph)) sample = {};
    return [&, index, figures = std::move(figures), sample = std::move(sample)] {
      const auto& [argument, path] = items[index];
      const std::string folder = argument == path ? "" : file_title(argument) + "/";
      if (sample.graph.node_count > 0) drawn.push_back({folder + file_title(path), sample});
      if (ensembles.empty() || ensembles.back().name != argument)
        ensembles.emplace_back(argument, reference);
      ensembles.back().add(figures);
    };
  };
  const int status = batch.for_each_graph(items, "comparing", compare);
  if (ensembles.empty()) return status;

  const ResultFormat format = batch.format_for(*output);
  if (format == ResultFormat::table) {
    output->write(comparison_table(ensembles));
  } else {
    for (const Ensemble& ensemble : ensembles) {
      output->write(format_record(comparison_record(reference_path, ensemble), format,
                                  &ensemble == ensembles.data()));
    }
  }
  if (report) {
    shorten_names(ensembles);
    report->write(comparison_page(file_title(reference_path), reference, ensembles, drawn));
    report->commit();
  }
  output->commit();
  return status;
}

}  // namespace topoforge::app
