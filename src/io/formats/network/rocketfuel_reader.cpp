#include <algorithm>

#include "base/text.hpp"
#include "io/formats/declared_graph.hpp"
#include "io/formats/readers.hpp"
#include "io/stream/lines.hpp"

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
  // The place comes second, and the name second to last.
  const auto set = [&](std::string_view key, std::size_t place, char mark) {
    if (place >= words.size() || !words[place].starts_with(mark) || words[place] == "@?") return;
    found.set(Owner::node, key, words[place].substr(1, words[place].find('!') - 1), line,
              Declared::text);
  };
  set("location", 1, '@');
  set("host", words.size() - 2, '=');
  const bool is_backbone =
      std::ranges::count(words.first(std::min<std::size_t>(words.size(), 4)), "bb") > 0;
  found.set(Owner::node, "backbone", is_backbone ? "true" : "false", line);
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

bool is_rocketfuel(Input& /*input*/, const FileStart& start) {
  const std::string& words = start.words;
  const std::size_t after_id = words.find_first_not_of("-0123456789");
  if (after_id == 0 || after_id == std::string::npos) return false;
  return words[after_id] == (words.starts_with('-') ? '=' : '@') &&
         (words.starts_with('-') || words.find("->") != std::string::npos);
}

LoadedGraph read_rocketfuel(Input& input, const ReadOptions& options) {
  DeclaredGraph graph(input.name(), options);
  graph.read_lines(input, LineOrder::any, on_words(parse_router));
  LoadedGraph loaded = std::move(graph).finish();
  // Both routers list a link, which is no repeat to be counted or kept.
  if (options.directed != true) simplify(loaded.graph);
  return loaded;
}

}  // namespace topoforge
