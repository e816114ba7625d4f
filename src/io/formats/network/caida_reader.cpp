// CAIDA's link files: the AS links that Ark's traceroutes crossed, and the IP links between the
// routers of the Internet Topology Data Kit.

#include <fmt/format.h>

#include "base/text.hpp"
#include "io/formats/declared_graph.hpp"
#include "io/formats/readers.hpp"
#include "io/stream/lines.hpp"
#include "io/table/fields.hpp"

namespace topoforge {
namespace {

using Words = std::span<const std::string_view>;

/// A link of this many routers is already 50 million edges.
constexpr std::size_t max_routers_on_link = 10'000;

/// `T` is a time span and `M` a monitor. `D from to` is a direct link, and `I from to gap` one
/// across hops without an AS.
bool is_ark_row(Words words) {
  return words.size() >= 3 && words[0].size() == 1 && words[0].find_first_of("TMDI") == 0 &&
         words[1].find_first_of("0123456789") != std::string_view::npos;
}

void parse_ark_row(Words words, std::size_t line, Declarations& found) {
  if (!is_ark_row(words)) throw LineError("is no whole T, M, D or I row of an Ark AS-links file");
  if (words[0] == "D" || words[0] == "I") found.add_edge(line, words[1], words[2]);
}

/// `link L1: N1:192.0.2.1 N2 ...` lists routers, each with its interface if that is known.
void parse_itdk_link(Words words, std::size_t line, Declarations& found) {
  if (words.size() < 3 || words[0] != "link")
    throw LineError("does not read 'link ID: ROUTER ROUTER ...'");
  const Words members = words.subspan(2);
  if (members.size() > max_routers_on_link) {
    throw LineError(
        fmt::format("is past the limit of {} routers on one link", max_routers_on_link));
  }
  const auto router = [&](std::size_t place) {
    return members[place].substr(0, members[place].find(':'));
  };
  for (std::size_t later = 0; later < members.size(); ++later) {
    if (!router(later).starts_with('N') || !parse_unsigned(router(later).substr(1))) {
      throw LineError(excerpt(members[later]) + " is no router, such as N1");
    }
    for (std::size_t earlier = 0; earlier < later; ++earlier)
      found.add_edge(line, router(earlier), router(later));
  }
}

LoadedGraph read_links(Input& input, const ReadOptions& options, const WordParser& parse) {
  DeclaredGraph graph(input.name(), options);
  graph.read_lines(input, LineOrder::any, on_words(parse));
  return std::move(graph).finish(DeclaredGraph::Nodes::are_implied);
}

}  // namespace

bool is_ark(Input& /*input*/, const FileStart& start) {
  FieldSplitter splitter(blanks, false);
  std::string_view text = start.bytes;
  std::size_t rows = 0;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (holds_no_data(line)) continue;
    // The last line may be cut.
    if (!is_ark_row(splitter.split(line, 3)) && !text.empty()) return false;
    ++rows;
  }
  return rows >= 2 && start.words.find_first_of("tmdi") == 0;
}

bool is_itdk(Input& /*input*/, const FileStart& start) {
  const std::string_view words = start.words;
  return words.starts_with("linkl") &&
         words.substr(std::min(words.find_first_not_of("0123456789", 5), words.size()))
             .starts_with(":n");
}

LoadedGraph read_ark(Input& input, const ReadOptions& options) {
  return read_links(input, options, parse_ark_row);
}

LoadedGraph read_itdk(Input& input, const ReadOptions& options) {
  return read_links(input, options, parse_itdk_link);
}

}  // namespace topoforge
