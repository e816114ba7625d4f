// BRITE's and REPETITA's topologies are alike: a counted section of nodes, then one of edges, each
// a table between blanks. BRITE's columns are fixed, and REPETITA names its own in a header.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "base/text.hpp"
#include "io/attributes/attribute_names.hpp"
#include "io/formats/declared_graph.hpp"
#include "io/formats/reader_parts.hpp"
#include "io/formats/readers.hpp"
#include "io/stream/lines.hpp"

namespace topoforge {
namespace {

using Words = std::span<const std::string_view>;

struct Section {
  /// In lower case. The count follows it.
  std::string_view title;
  /// The key of each column, or nothing for one that is no attribute. If there are none, the row
  /// below the title has them. An edge's ends are in the second and third.
  std::vector<std::string> keys;
  std::size_t least_fields;

  std::size_t declared = 0;
  std::size_t rows = 0;
};

class SectionParser {
 public:
  SectionParser(Section nodes, Section edges, bool is_brite)
      : sections_{std::move(nodes), std::move(edges)}, is_brite_(is_brite) {}

  LoadedGraph read(Input& input, const ReadOptions& options) && {
    DeclaredGraph graph(input.name(), options);
    const std::size_t last_line =
        graph.read_lines(input, LineOrder::as_written,
                         on_words([&](Words words, std::size_t line, Declarations& found) {
                           add(words, line, found);
                         }));
    if (begun_ < sections_.size())
      throw DataError(input.name(), last_line, "ends before its edges");
    if (const Section& edges = sections_[1]; edges.rows < edges.declared) {
      throw ends_early(input, last_line, edges.rows, edges.declared, "edges");
    }
    LoadedGraph loaded = std::move(graph).finish();
    take_names(loaded, naming_keys);
    drop_placeholders(loaded, options);
    return loaded;
  }

 private:
  void add(Words words, std::size_t line, Declarations& found) {
    const bool is_full =
        begun_ == 0 || sections_[begun_ - 1].rows == sections_[begun_ - 1].declared;
    if (is_full && begun_ < sections_.size() &&
        lower_case(words[0]).starts_with(sections_[begun_].title)) {
      return begin_section(words);
    }
    if (begun_ == 0) return;  // BRITE describes its models first.
    Section& section = sections_[begun_ - 1];
    if (section.keys.empty()) {
      section.keys.assign(words.begin(), words.end());
      section.least_fields = std::max(section.least_fields, words.size());
    } else if (is_full) {
      throw LineError(
          fmt::format("is a row beyond the {} {} declared", section.declared, section.title));
    } else if (words.size() < section.least_fields) {
      throw LineError(fmt::format("has {}, but row {} of the {} {} needs {}",
                                  counted(words.size(), "field"), section.rows + 1,
                                  section.declared, section.title, section.least_fields));
    } else {
      add_row(section, words, line, found);
    }
  }

  void begin_section(Words words) {
    const std::string line = fmt::format("{}", fmt::join(words, " "));
    const std::size_t start = std::min(line.find_first_of("0123456789"), line.size());
    const auto count =
        parse_unsigned(line.substr(start, line.find_first_not_of("0123456789", start) - start));
    if (!count) throw LineError(excerpt(line) + " lacks its count");
    sections_[begun_++].declared = *count;
  }

  void add_row(Section& section, Words words, std::size_t line, Declarations& found) const {
    const Owner owner = begun_ == 1 ? Owner::node : Owner::edge;
    for (std::size_t column = 0; column < std::min(words.size(), section.keys.size()); ++column) {
      const bool is_end = owner == Owner::edge && (column == 1 || column == 2);
      const bool is_unknown =
          is_brite_ && (words[column] == "-1" || words[column].starts_with("-1.0"));
      if (!is_end && !is_unknown) found.set(owner, section.keys[column], words[column], line);
    }
    if (owner == Owner::node) {
      found.add_node(line, is_brite_ ? std::string(words[0]) : std::to_string(section.rows));
    } else {
      constexpr std::size_t direction_column = 9;
      found.add_edge(
          line, words[1], words[2],
          !is_brite_ || (words.size() > direction_column && words[direction_column] == "D"));
    }
    ++section.rows;
  }

  std::array<Section, 2> sections_;
  bool is_brite_;
  std::size_t begun_ = 0;
};

}  // namespace

bool is_brite(Input& /*input*/, const FileStart& start) {
  return start.words.starts_with("topology:(");
}

bool is_repetita(Input& /*input*/, const FileStart& start) {
  const std::string_view words = start.words;
  const std::size_t after_count = words.find_first_not_of("0123456789", 5);
  return words.starts_with("nodes") && after_count > 5 && after_count != std::string_view::npos &&
         words.substr(after_count).starts_with("label");
}

LoadedGraph read_brite(Input& input, const ReadOptions& options) {
  return SectionParser(
             {"nodes", {"", "x", "y", "", "", "as", "type"}, 7},
             {"edges", {"", "", "", "length", "latency_ms", "bandwidth", "", "", "type"}, 9}, true)
      .read(input, options);
}

LoadedGraph read_repetita(Input& input, const ReadOptions& options) {
  return SectionParser({"nodes", {}, 1}, {"edges", {}, 3}, false).read(input, options);
}

}  // namespace topoforge
