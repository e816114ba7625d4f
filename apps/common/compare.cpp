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

}  // namespace

int compare_ensembles(const Batch& batch, const std::string& reference_path,
                      const std::string& report_path, const DistanceOptions& distances) {
  const std::vector<BatchItem> items = batch.ensemble_items();
  const auto output = batch.tool().open_output(batch.tool().output);
  const auto report = batch.tool().open_output(report_path);
  // In a pipe from sbm-fit, this is measured while the sample is still being made.
  LoadedGraph original = load_graph(reference_path, batch.read_options);
  const Reference reference = naming_file(input_name(reference_path), [&] {
    return Reference(std::move(original),
                     {.distances = distances, .wants_distributions = !report_path.empty()});
  });

  std::vector<Ensemble> ensembles;
  const auto compare = [&](std::size_t index, const LoadedGraph& sample,
                           const Progress& /*progress*/) {
    return [&, index, figures = reference.compare(sample)] {
      const std::string& argument = items[index].argument;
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
    report->write(comparison_page(file_title(reference_path), reference, ensembles));
    report->commit();
  }
  output->commit();
  return status;
}

}  // namespace topoforge::app
