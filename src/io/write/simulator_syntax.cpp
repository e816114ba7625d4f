// The inputs of Shadow, SimGrid and Mininet. Each takes duplex links with a latency and a capacity.
// A value that the graph lacks is left out where the simulator allows it, and is never made up
// without a warning that states it.

#include <fmt/compile.h>

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "graph/components.hpp"
#include "io/stream/markup.hpp"
#include "io/write/graph_syntax.hpp"
#include "io/write/link_values.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

/// The simple links of a graph, with their values.
class Network {
 public:
  Network(const EdgeList& graph, const WriteOptions& options, std::vector<std::string>& losses) {
    Attributes columns;
    columns.push_back(latency_column(graph, options, losses));
    columns.push_back(capacity_column(graph, options));
    loaded_ = simple_links(graph, options, std::move(columns), losses);
  }

  [[nodiscard]] const Buffer<Edge>& links() const { return loaded_.graph.edges; }
  [[nodiscard]] const Attribute& latencies() const { return loaded_.edge_attributes[0]; }
  [[nodiscard]] const Attribute& capacities() const { return loaded_.edge_attributes[1]; }

  /// The start of a message about the links that lack a value. Empty if none does.
  [[nodiscard]] std::string lack_of(const Attribute& column, std::string_view noun) const {
    const std::size_t missing = count_missing(column);
    if (missing == 0) return {};
    return fmt::format("there is no {} for {} of {}", noun, missing,
                       counted(links().size(), "link"));
  }

  /// Gives the links without a capacity the median of the others, or else 1 Gbit/s, and returns it.
  double assume_capacities(std::vector<std::string>& losses) {
    Buffer<double>& capacities = loaded_.edge_attributes[1].numbers;
    const auto is_missing = [](double value) { return std::isnan(value); };
    std::vector<double> known;
    std::ranges::remove_copy_if(capacities, std::back_inserter(known), is_missing);
    const auto median = known.begin() + std::ssize(known) / 2;
    std::ranges::nth_element(known, median);
    const double assumed = known.empty() ? 1000 : *median;
    if (const std::string lack = lack_of(this->capacities(), "capacity"); !lack.empty()) {
      losses.push_back(fmt::format("{}, so {} Mbit/s is assumed{}; --capacity MBPS gives another",
                                   lack, assumed, known.empty() ? "" : ", the others' median"));
    }
    std::ranges::replace_if(capacities, is_missing, assumed);
    return assumed;
  }

  void note_missing_latencies(std::vector<std::string>& losses) const {
    if (const std::string lack = lack_of(latencies(), "latency"); !lack.empty())
      losses.push_back(lack + ", so they add no delay; --latency MS gives them one");
  }

 private:
  LoadedGraph loaded_;
};

/// The whole number of thousandths, at least 1, for Shadow, which takes neither fractions nor 0.
std::int64_t thousandths(double value) {
  return std::llround(std::clamp(1e3 * value, 1.0, 1e15));
}

std::string shadow_rate(double mbps) {
  const std::int64_t kilobits = thousandths(mbps);
  return kilobits % 1000 == 0 ? fmt::format(FMT_COMPILE("{} Mbit"), kilobits / 1000)
                              : fmt::format(FMT_COMPILE("{} Kbit"), kilobits);
}

/// Shadow's parser takes a backslash for an escape, and fails on an empty string.
std::string shadow_label(std::string_view label) {
  std::string text = label.empty() ? " " : "";
  for (const char byte : escaped_ascii(label)) text += byte == '\\' ? "&#92;" : std::string{byte};
  return text;
}

void append_shadow_edge(std::string& text, Edge edge, double latency_ms) {
  fmt::format_to(std::back_inserter(text),
                 FMT_COMPILE("  edge [\n    source {}\n    target {}\n    latency \"{} us\"\n"
                             "    packet_loss 0.0\n  ]\n"),
                 edge.source, edge.target, thousandths(latency_ms));
}

void append_python_number(std::string& text, double value) {
  text += std::isnan(value) ? "None" : fmt::format(FMT_COMPILE("{}"), value);
}

constexpr double most_mininet_mbps = 1000;

constexpr std::string_view mininet_head =
    R"("""A Mininet topology with a switch and a host for each node.

    sudo mn --custom FILE --topo topoforge --switch ovsbr,stp=1 --controller none

Links that form cycles need a spanning tree, as here, or a controller that routes.
`--topo topoforge,scale=0.01` multiplies all capacities by 0.01.
"""

from mininet.link import TCLink
from mininet.topo import Topo

# The labels of the switches s1, s2, ... and of their hosts h1, h2, ...
LABELS = [
)";

constexpr std::string_view mininet_middle = R"(]

# The numbers of two switches, the latency in ms, and the capacity in Mbit/s.
LINKS = [
)";

constexpr std::string_view mininet_tail = R"(]


class Topoforge(Topo):
    def build(self, scale=1):
        for number, label in enumerate(LABELS, 1):
            switch = self.addSwitch(f"s{number}", label=label)
            self.addLink(self.addHost(f"h{number}"), switch)
        for one, other, latency, capacity in LINKS:
            shape = {}
            if latency is not None:
                shape["delay"] = f"{latency:f}ms"
            if capacity is not None and capacity * scale <= 1000:  # Mininet shapes no more.
                shape["bw"] = capacity * scale
            self.addLink(f"s{one}", f"s{other}", cls=TCLink, **shape)


topos = {"topoforge": Topoforge}
)";

}  // namespace

/// GML with one key a line and no comments. Links have no capacity there, but the hosts of a node
/// do, and get that of its fastest link. Traffic within a node takes its self-loop.
GraphSyntax shadow_syntax(const EdgeList& graph, const WriteOptions& options) {
  GraphSyntax syntax{.head = "graph [\n  directed 0\n", .tail = "]\n", .keeps_attributes = false};
  const auto network = std::make_shared<Network>(graph, options, syntax.losses);
  if (const std::string lack = network->lack_of(network->latencies(), "latency"); !lack.empty())
    throw UsageError(lack + ", and Shadow needs one; give --latency MS");
  if (const auto count = find_components(graph.node_count, network->links()).count(); count != 1) {
    throw DataError(fmt::format(
        "Shadow needs a connected graph, and this has {} components; convert or fit it with "
        "--largest-component",
        count));
  }
  const double usual = network->assume_capacities(syntax.losses);
  std::vector<double> fastest(graph.node_count, network->links().empty() ? usual : 0);
  for (std::size_t link = 0; link < network->links().size(); ++link) {
    for (const NodeId node : {network->links()[link].source, network->links()[link].target})
      fastest[node] = std::max(fastest[node], network->capacities().numbers[link]);
  }
  syntax.spell_names(options.labels, shadow_label);
  syntax.add_node = [fastest = std::move(fastest)](const GraphSyntax& own, NodeId node,
                                                   std::string& text) {
    text.append("  node [\n    id ").append(std::to_string(node)).append("\n    label \"");
    own.append_name(text, node);
    const std::string rate = shadow_rate(fastest[node]);
    text.append("\"\n    host_bandwidth_up \"").append(rate);
    text.append("\"\n    host_bandwidth_down \"").append(rate).append("\"\n  ]\n");
  };
  syntax.sections = {{graph.node_count,
                      [](const GraphSyntax& /*own*/, NodeId node, std::string& text) {
                        append_shadow_edge(text, {node, node}, 0);
                      }},
                     {network->links().size(),
                      [network](const GraphSyntax& /*own*/, Count link, std::string& text) {
                        append_shadow_edge(text, network->links()[link],
                                           network->latencies().numbers[link]);
                      }}};
  return syntax;
}

/// A route serves both directions, and all links must come before the first route.
GraphSyntax simgrid_syntax(const EdgeList& graph, const WriteOptions& options) {
  // Floyd's table of all routes takes cubic time to build.
  const std::string routing = graph.node_count <= 1000 ? "Floyd" : "DijkstraCache";
  GraphSyntax syntax{.head =
                         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<!DOCTYPE platform SYSTEM \"https://simgrid.org/simgrid.dtd\">\n" +
                         origin_comment(options, "<!--", " -->") +
                         "<!-- The hosts' speed is a placeholder, since a topology has none. -->\n"
                         "<platform version=\"4.1\">\n<zone id=\"topoforge\" routing=\"" +
                         routing + "\">\n",
                     .tail = "</zone>\n</platform>\n",
                     .keeps_attributes = false};
  const auto network = std::make_shared<Network>(graph, options, syntax.losses);
  network->note_missing_latencies(syntax.losses);
  network->assume_capacities(syntax.losses);
  syntax.spell_names(options.labels, escaped);
  syntax.add_node = [](const GraphSyntax& own, NodeId node, std::string& text) {
    own.append_name(text += "<host id=\"", node);
    text += "\" speed=\"1Gf\"/>\n";
  };
  const auto add_link = [network](const GraphSyntax& /*own*/, Count link, std::string& text) {
    fmt::format_to(std::back_inserter(text), FMT_COMPILE(R"(<link id="link{}" bandwidth="{}Mbps")"),
                   link, network->capacities().numbers[link]);
    if (network->latencies().has_value(link)) {
      fmt::format_to(std::back_inserter(text), FMT_COMPILE(R"( latency="{}ms")"),
                     network->latencies().numbers[link]);
    }
    text += " sharing_policy=\"SPLITDUPLEX\"/>\n";
  };
  const auto add_route = [network](const GraphSyntax& own, Count link, std::string& text) {
    own.append_name(text += "<route src=\"", network->links()[link].source);
    own.append_name(text += "\" dst=\"", network->links()[link].target);
    text.append("\"><link_ctn id=\"link").append(std::to_string(link));
    text += "\" direction=\"UP\"/></route>\n";
  };
  syntax.sections = {{network->links().size(), add_link}, {network->links().size(), add_route}};
  return syntax;
}

/// Switches are numbered from 1, since Mininet takes the datapath id from the name.
GraphSyntax mininet_syntax(const EdgeList& graph, const WriteOptions& options) {
  GraphSyntax syntax{.head = origin_comment(options, "#").append(mininet_head),
                     .middle = std::string(mininet_middle),
                     .tail = std::string(mininet_tail),
                     .keeps_attributes = false};
  const auto network = std::make_shared<Network>(graph, options, syntax.losses);
  network->note_missing_latencies(syntax.losses);
  if (const std::string lack = network->lack_of(network->capacities(), "capacity"); !lack.empty())
    syntax.losses.push_back(lack + ", so they have no limit; --capacity MBPS gives them one");
  if (const auto fast = std::ranges::count_if(network->capacities().numbers,
                                              [](double mbps) { return mbps > most_mininet_mbps; });
      fast > 0) {
    syntax.losses.push_back(fmt::format(
        "Mininet sets no limit above {} Mbit/s, as on {} here; the file says how to scale them",
        most_mininet_mbps, counted(fast, "link")));
  }
  syntax.add_node = [labels = options.labels](const GraphSyntax& /*own*/, NodeId node,
                                              std::string& text) {
    text += "    ";
    text += json_string(labels != nullptr ? (*labels)[node] : std::to_string(node));
    text += ",\n";
  };
  const auto add_link = [network](const GraphSyntax& /*own*/, Count link, std::string& text) {
    const auto [source, target] = network->links()[link];
    fmt::format_to(std::back_inserter(text), FMT_COMPILE("    ({}, {}, "), source + 1, target + 1);
    append_python_number(text, network->latencies().numbers[link]);
    append_python_number(text += ", ", network->capacities().numbers[link]);
    text += "),\n";
  };
  syntax.sections = {{network->links().size(), add_link}};
  return syntax;
}

}  // namespace topoforge
