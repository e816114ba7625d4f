#include "common/batch.hpp"

#include <algorithm>
#include <filesystem>

#include "topoforge/base/parallel.hpp"
#include "topoforge/io/output.hpp"

namespace topoforge::app {
namespace {

namespace fs = std::filesystem;

/// Replaces each directory by its files in the order of their names, leaving out hidden ones. A
/// directory without any stays, so that it is reported as a bad input.
std::vector<std::string> expand_directories(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::vector<std::string> inside;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
      if (!entry.is_directory(error) && !entry.path().filename().string().starts_with('.')) {
        inside.push_back(entry.path());
      }
    }
    std::ranges::sort(inside);
    if (inside.empty() || path == "-") inside = {path};
    files.insert(files.end(), inside.begin(), inside.end());
  }
  return files;
}

}  // namespace

Batch::Batch(Tool& tool) : tool_(tool) {
  tool.positional("GRAPH", "Files, directories of files, or - for standard input", inputs_);
  tool.choice("--format", "Default: a table on a terminal, and otherwise JSON, a line an input",
              format_, result_format_names);
  tool.reads_graphs(read_options);
}

int Batch::run(const std::string& activity, const Analyse& analyse) const {
  const std::vector<std::string> paths =
      expand_directories(inputs_.empty() ? std::vector{tool_.input_path("")} : inputs_);
  check_distinct(paths, {tool_.output, details_path});
  Output output(tool_.output);
  const auto details = optional_output(details_path);
  const ResultFormat format =
      format_.value_or(output.is_terminal() ? ResultFormat::table : ResultFormat::json);

  const Progress progress = progress_line(activity);
  const Progress silent;
  ProgressCounter counter(paths.size() > 1 ? progress : silent, paths.size());
  const auto analyse_one = [&](std::size_t index) -> std::variant<Analysis, std::string> {
    std::string place;  // The reader's own errors name the file already.
    try {
      EdgeList graph = load_graph(paths[index], read_options).graph;
      place = input_name(paths[index]) + ": ";
      return analyse(paths[index], std::move(graph), paths.size() > 1 ? silent : progress);
    } catch (const DataError& error) {
      return place + error.what();
    } catch (const std::bad_alloc&) {
      return input_name(paths[index]) + ": out of memory";
    }
  };

  std::size_t written = 0;
  const auto write_one = [&](std::size_t /*index*/, std::variant<Analysis, std::string>&& outcome) {
    if (const auto* analysis = std::get_if<Analysis>(&outcome)) {
      clear_progress_line();
      output.write(format_record(analysis->result, format, written == 0));
      std::string rows;
      for (const Record& row : analysis->details) {
        rows += format_record(row, ResultFormat::csv, written == 0 && rows.empty());
      }
      if (details) details->write(rows);
      ++written;
    } else {
      say_error(std::get<std::string>(outcome));
    }
    counter.advance();
  };
  parallel_in_order(paths.size(), 4 * thread_count(), analyse_one, write_one);

  if (written > 0) {
    if (details) details->commit();
    output.commit();
  }
  return written == paths.size() ? exit_success : exit_bad_data;
}

}  // namespace topoforge::app
