#include "io/table/column_names.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace topoforge {
namespace {

using Words = std::initializer_list<std::string_view>;

// Those of nfdump, Argus, Zeek, SiLK, NetFlow 9 and IPFIX.
const Words flow_sources{"sa",          "srcaddr",          "saddr", "idorigh", "sip",
                         "ipv4srcaddr", "sourceipv4address"};
const Words flow_targets{
    "da", "dstaddr", "daddr", "idresph", "dip", "ipv4dstaddr", "destinationipv4address"};
// The plainest words come first: beside `source` and `target`, `start` and `end` are times.
const Words source_words{"source", "src", "from", "origin", "start"};
const Words target_words{"target", "dst", "dest", "destination", "to", "tgt", "end"};
const Words address_nouns{"ip", "ipv6", "addr", "address", "ipaddr", "ipaddress"};
const Words nouns{"node", "id",  "nodeid", "nid",    "vertex", "name", "label", "host", "router",
                  "as",   "asn", "col",    "column", "device", "site", "city",  "user", "endpoint"};
const Words other_headings{"",          "index",         "row",      "no",   "edge",
                           "edgeid",    "linkid",        "time",     "ts",   "timestamp",
                           "date",      "datetime",      "unnamed0", "port", "localport",
                           "interface", "localinterface"};

/// Whether the name is `word` with one of `kind` before or after it.
bool has_noun(std::string_view name, std::string_view word, Words kind) {
  return (name.starts_with(word) && std::ranges::count(kind, name.substr(word.size())) > 0) ||
         (name.ends_with(word) &&
          std::ranges::count(kind, name.substr(0, name.size() - word.size())) > 0);
}

}  // namespace

std::optional<NamedEdgeColumns> find_edge_columns(std::span<const std::string_view> row) {
  // Our own CSV starts so, whatever the attributes that follow are called.
  if (row.size() >= 2 && row[0] == "source" && row[1] == "target") return NamedEdgeColumns{};
  std::vector<std::string> names(row.size());
  std::ranges::transform(row, names.begin(), plain_name);
  // The place of the first word that a name is, alone or with a noun, or else the row's size.
  const auto find = [&](Words words, bool alone, bool with_noun) {
    for (const std::string_view word : words) {
      const auto name = std::ranges::find_if(names, [&](const std::string& text) {
        const bool has_any =
            with_noun && (has_noun(text, word, nouns) || has_noun(text, word, address_nouns));
        return alone ? text == word || has_any : has_any && text.ends_with(word);
      });
      if (name != names.end()) return static_cast<std::size_t>(name - names.begin());
    }
    return names.size();
  };
  const std::size_t source = find(source_words, true, true);
  const bool has_addresses =
      source < names.size() && std::ranges::any_of(source_words, [&](auto word) {
        return has_noun(names[source], word, address_nouns);
      });
  for (const NamedEdgeColumns& named : std::initializer_list<NamedEdgeColumns>{
           {{find(flow_sources, true, false), find(flow_targets, true, false)}, true},
           {{source, find(target_words, true, true)}, has_addresses},
           {{find({"1"}, false, true), find({"2"}, false, true)}, false, true},
           {{find({"a"}, false, true), find({"b"}, false, true)}, false, true}}) {
    if (std::max(named.columns.source, named.columns.target) < names.size()) return named;
  }
  return std::nullopt;
}

bool names_no_node(std::string_view heading) {
  return std::ranges::count(other_headings, plain_name(heading)) > 0;
}

}  // namespace topoforge
