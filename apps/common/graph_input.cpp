#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "common/tool.hpp"
#include "io/table/fields.hpp"
#include "io/table/node_table.hpp"

namespace topoforge::app {
namespace {

constexpr Names<char, 5> delimiter_names{
    {{"blank", blanks}, {"tab", '\t'}, {",", ','}, {";", ';'}, {"pipe", '|'}}};

std::vector<std::string> parse_columns(const std::string& text) {
  const std::size_t comma = text.find(',');
  std::vector<std::string> columns{std::string(trim(text.substr(0, comma))),
                                   std::string(trim(text.substr(comma + 1)))};
  const auto is_unusable = [](const std::string& column) {
    return column.empty() || parse_unsigned(column) == 0U;
  };
  if (std::ranges::count(text, ',') != 1 || columns[0] == columns[1] ||
      std::ranges::any_of(columns, is_unusable)) {
    throw UsageError("give two different columns as A,B: numbers from 1, or header names");
  }
  return columns;
}

constexpr Names<std::optional<bool>, 3> header_names{
    {{"auto", std::nullopt}, {"yes", true}, {"no", false}}};

void add_attribute(const std::string& text, std::vector<AttributeChoice>& choices) {
  const std::size_t equals = std::min(text.find('='), text.size());
  AttributeChoice choice{std::string(trim(text.substr(0, equals))),
                         std::string(trim(text.substr(std::min(equals + 1, text.size()))))};
  if (choice.name.empty() || choice.name != printable(choice.name) || choice.source.empty() ||
      parse_unsigned(choice.source) == 0U) {
    throw UsageError(
        "give NAME=SOURCE, where the source is a column number from 1, a heading or a key");
  }
  for (const auto& [name, source] : choices) {
    if (name == choice.name || source == choice.source) {
      throw UsageError(excerpt(name == choice.name ? name : source) + " is given twice");
    }
  }
  choices.push_back(std::move(choice));
}

std::string summary_of(const LoadedGraph& loaded) {
  std::string summary = fmt::format(
      "{}, {}, {}, {}", loaded.description, loaded.graph.directed ? "directed" : "undirected",
      counted(loaded.graph.node_count, "node"), counted(loaded.graph.edges.size(), "edge"));
  const auto list = [&](std::string_view owner, const Attributes& attributes) {
    for (const Attribute& attribute : attributes) {
      summary += &attribute == attributes.data() ? fmt::format("; {} have ", owner) : ", ";
      summary += printable(attribute.name);
    }
  };
  list("nodes", loaded.node_attributes);
  list("edges", loaded.edge_attributes);
  for (const std::string& note : loaded.notes) summary += "; " + note;
  return summary;
}

void tell_of(const std::string& path, const LoadedGraph& loaded, bool is_one_of_many) {
  (is_one_of_many && loaded.notes.empty() ? say_detail
                                          : say)(input_name(path) + ": " + summary_of(loaded));
}

/// Opens an input any number of times. What cannot be read twice, such as a pipe, is held in
/// memory.
std::function<Input()> opener_of(const std::string& path) {
  std::error_code error;
  if (path != "-" && std::filesystem::is_regular_file(path, error))
    return [path] { return Input::open(path); };
  Input input = Input::open(path);
  std::string bytes;
  std::string chunk(1 << 16, ' ');
  while (const std::size_t size = input.read(chunk)) bytes.append(chunk, 0, size);
  return [name = input.name(), bytes = std::move(bytes)] { return Input::from_bytes(name, bytes); };
}

/// The graph with one more choice, which is then added to the options, if the file allows it.
std::optional<LoadedGraph> try_choice(Input input, ReadOptions& options,
                                      const AttributeChoice& choice) {
  options.attributes.push_back(choice);
  try {
    LoadedGraph loaded = read_graph(input, options);
    // A sample names all of its columns, so a number was meant for another file.
    if (!loaded.is_numbered || !parse_unsigned(choice.source)) return loaded;
  } catch (const DataError&) {
    // If the choice is not to blame, reading without it fails too.
  }
  options.attributes.pop_back();
  return std::nullopt;
}

}  // namespace

void Tool::reads_graphs(ReadOptions& options, AttributeUse use) {
  section("Reading graphs");
  std::vector<std::string_view> formats = input_formats();
  formats.insert(formats.begin(), "auto");
  option("--input-format", alternatives(formats),
         "The format, if not the one that the content shows",
         [&, formats](const std::string& text) {
           options.format = text == "auto" ? "" : choice_in(text, formats);
         });
  option("--columns", "A,B", "The columns of the edge: numbers from 1, or header names",
         [&](const std::string& text) { options.columns = parse_columns(text); });
  choice("--delimiter", "What separates columns, if not what the content shows", options.delimiter,
         delimiter_names);
  choice("--header", "Whether a table's first row names its columns", options.has_header,
         header_names);
  flag("--directed", "Read edges as directed", [&] { options.directed = true; });
  flag("--undirected", "Read edges as undirected", [&] { options.directed = false; });
  excludes("--directed", {"--undirected"});
  flag("--largest-component", "Keep only the largest component",
       [&] { options.largest_component = true; });
  options.all_attributes = use != AttributeUse::none;
  options.only_understood = use == AttributeUse::understood;
  repeated_option("--attribute", "NAME=SOURCE",
                  "Take an attribute from a column number, a heading or a key",
                  [&](const std::string& text) { add_attribute(text, options.attributes); });
  flag("--no-attributes", "Drop all attributes but those of --attribute",
       [&] { options.all_attributes = false; });
}

LoadedGraph load_graph(const std::string& path, const ReadOptions& options, bool is_one_of_many) {
  Input input = Input::open(path);
  LoadedGraph loaded = read_graph(input, options);
  tell_of(path, loaded, is_one_of_many);
  return loaded;
}

LoadedGraph load_graph_among_others(const std::string& path, const ReadOptions& options,
                                    bool is_one_of_many) {
  if (options.attributes.empty()) return load_graph(path, options, is_one_of_many);
  const std::function<Input()> open = opener_of(path);
  ReadOptions own = options;
  own.attributes.clear();
  std::optional<LoadedGraph> loaded;
  std::vector<std::string> notes;
  for (const auto& [name, source] : options.attributes) {
    std::array<AttributeChoice, 2> choices{{{name, source}, {name, name}}};
    if (parse_unsigned(source)) std::swap(choices[0], choices[1]);
    std::optional<LoadedGraph> found = try_choice(open(), own, choices[0]);
    if (!found) found = try_choice(open(), own, choices[1]);
    if (!found) {
      notes.push_back(fmt::format("has no {} to take {} from", excerpt(source), excerpt(name)));
      continue;
    }
    if (own.attributes.back().source != source && !found->is_numbered)
      notes.push_back(fmt::format("keeps its own {}", excerpt(name)));
    loaded = std::move(found);
  }
  if (!loaded) {
    Input input = open();
    loaded = read_graph(input, own);
  }
  loaded->notes.insert(loaded->notes.end(), notes.begin(), notes.end());
  tell_of(path, *loaded, is_one_of_many);
  return std::move(*loaded);
}

PartitionTable load_blocks(const std::string& path, const Labels& labels, bool with_levels) {
  Input input = Input::open(path);
  PartitionTable table = read_partition(input, labels, with_levels);
  if (table.unused_rows > 0) {
    say(fmt::format("{}: passed over {} for nodes that the graph lacks", input.name(),
                    counted(table.unused_rows, "row")));
  }
  return table;
}

}  // namespace topoforge::app
