#include <algorithm>

#include "base/text.hpp"
#include "io/declared_graph.hpp"
#include "io/formats/readers.hpp"
#include "io/stream/lines.hpp"
#include "io/table/fields.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

/// `id @place [+] [bb] (degree) [&externals] -> <id>... {-id}... =name rN` is a router of the ISP,
/// and `-id =name rN` one outside it.
void parse_router(std::span<const std::string_view> words, std::size_t line, Declarations& found) {
  if (!words.back().starts_with('r') || !parse_unsigned(words.back().substr(1))) {
    throw LineError("is cut short: a router's line ends in its distance, such as r0");
  }
  if (words[0].starts_with('-')) return;
  if (!parse_unsigned(words[0])) throw LineError(excerpt(words[0]) + " is no router's number");
  found.add_node(line, words[0]);
  for (const std::string_view word : words) {
    if (!word.starts_with('<')) continue;
    const std::string_view id = word.substr(1, word.size() - 2);
    if (!word.ends_with('>') || !parse_unsigned(id)) {
      throw LineError(excerpt(word) + " is no link");
    }
    found.add_edge(line, words[0], id);
  }
}

}  // namespace

LoadedGraph read_rocketfuel(Input& input, const ReadOptions& options) {
  FieldSplitter splitter(blanks, false);
  DeclaredGraph graph(input.name());
  Declarations found;
  const auto hand_on = [&] {
    found.prepare();
    graph.add(found);
    found.clear();
  };
  for_each_line(input, [&](std::string_view line, std::size_t number) {
    if (!holds_no_data(line)) parse_router(splitter.split(line), number, found);
    if (found.is_full()) hand_on();
  });
  hand_on();
  LoadedGraph loaded = std::move(graph).finish(options);
  // Both routers list a link, which is no repeat to be counted or kept.
  loaded.graph.node_count = loaded.labels.size();
  if (options.directed != true) simplify(loaded.graph);
  return loaded;
}

}  // namespace topoforge
