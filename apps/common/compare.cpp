#include "common/compare.hpp"

#include <algorithm>

#include "topoforge/report/comparison.hpp"

namespace topoforge::app {

int compare_ensembles(const Batch& batch, const std::string& reference_path,
                      const DistanceOptions& distances) {
  const std::vector<BatchItem> items = batch.items({reference_path});
  Output output(batch.output_path());
  // In a pipe from sbm-fit, this is measured while the sample is still being made.
  LoadedGraph original = load_graph(reference_path, batch.read_options);
  const Reference reference = naming_file(
      input_name(reference_path), [&] { return Reference(std::move(original), distances); });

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

  const ResultFormat format = batch.format_for(output);
  if (format == ResultFormat::table) {
    output.write(comparison_table(ensembles));
  } else {
    for (const Ensemble& ensemble : ensembles) {
      output.write(format_record(comparison_record(reference_path, ensemble), format,
                                 &ensemble == ensembles.data()));
    }
  }
  output.commit();
  return status;
}

}  // namespace topoforge::app
