#include <fmt/format.h>

#include <regex>

#include "graph/union_find.hpp"
#include "report/model_plot.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/shell.hpp"
#include "topoforge/classic.hpp"

namespace topoforge::test {
namespace {

/// Nodes whose labels start with the same character form a block.
std::vector<BlockProfile> profiles_of(const std::string& text, const ReadOptions& options = {}) {
  const LoadedGraph loaded = read_text(text, options);
  std::vector<Count> initials(loaded.labels.size());
  for (NodeId node = 0; node < initials.size(); ++node) {
    initials[node] = static_cast<unsigned char>(loaded.labels[node].front());
  }
  return profile_blocks(build_model(loaded, Partition::from_labels(initials), ModelKind::sbm),
                        loaded);
}

std::string roles_of(const std::string& text, const ReadOptions& options = {}) {
  std::string roles;
  for (const BlockProfile& profile : profiles_of(text, options)) {
    roles.append(name_of(block_role_names, profile.role)).append(" ");
  }
  return roles;
}

std::string plot_of(const EdgeList& graph, const Partition& partition, std::string_view title) {
  LoadedGraph loaded;
  for (NodeId node = 0; node < graph.node_count; ++node) loaded.labels.add(std::to_string(node));
  const FittedModel fitted = build_model(graph, partition, ModelKind::dcbm);
  return plot_model(fitted.model, profile_blocks(fitted, loaded), title);
}

/// The discs of a plot, and the pieces that its lines join them into.
std::pair<std::size_t, std::size_t> discs_and_pieces(const std::string& svg) {
  std::map<std::string, NodeId> disc_at;
  const std::regex disc(R"re(<circle cx="([0-9.]+)" cy="([0-9.]+)")re");
  for (std::sregex_iterator match(svg.begin(), svg.end(), disc), end; match != end; ++match) {
    disc_at.emplace(match->format("$1 $2"), disc_at.size());
  }
  UnionFind joined(static_cast<NodeId>(disc_at.size()));
  std::size_t pieces = disc_at.size();
  const std::regex line(R"re(<path d="M([0-9. ]+)Q\S+ \S+ ([0-9. ]+)")re");
  for (std::sregex_iterator match(svg.begin(), svg.end(), line), end; match != end; ++match) {
    if (joined.join(disc_at.at(match->str(1)), disc_at.at(match->str(2)))) --pieces;
  }
  return {disc_at.size(), pieces};
}

}  // namespace

TEST_CASE("the block table has each block's degrees, partners and members") {
  const auto profiles = profiles_of("a1 a2\na1 b1\na1 b2\na1 =c\na2 b1\n");
  const std::string table = format_block_table(profiles, false);
  CHECK(table.starts_with(
      "block,role,nodes,mean_degree,min_degree,median_degree,max_degree,inner_share,partner1,"
      "partner1_share,partner2,partner2_share,partner3,partner3_share,member1,"));
  CHECK(contains(table, "\n0,leaves,1,1,1,1,1,0,1,1,,,,,'=c,,,,,"));
  CHECK(contains(table, ",2,3,2,2,4,0.333,2,0.5,0,0.167,,,a1,a2,,,,"));
}

TEST_CASE("a core is known by its place, though aggregation has the higher degrees") {
  std::string text = "a0 a1\na0 a2\na0 a3\na1 a2\na1 a3\na2 a3\nz z\n";
  for (int router = 0; router < 4; ++router) {
    text += fmt::format("a{0} b{0}\n", router);
    for (int host = 0; host < 12; ++host) text += fmt::format("b{0} c{0}-{1}\n", router, host);
    text += fmt::format("d{0} b{0}\nd{0} b{1}\n", router, (router + 1) % 4);
  }
  CHECK(roles_of(text) == "core aggregation leaves access isolated ");
  CHECK(roles_of("a1 a2\na2 a3\na3 a1\nb1 b2\nb2 b3\nb3 b1\na1 b1\n") == "cluster cluster ");
}

TEST_CASE("direction and relationships decide roles where a graph has them") {
  std::string calls;
  std::string replies;
  for (int client = 0; client < 8; ++client) {
    calls += fmt::format("c{0} s1\nc{0} s2\n", client);
    replies += fmt::format("s1 c{0}\ns2 c{0}\n", client);
  }
  CHECK(roles_of(calls, {.directed = true}) == "clients servers ");
  CHECK(roles_of(calls + replies, {.directed = true}) == "spokes hubs ");
  CHECK(roles_of("10|11|0\n10|20|-1\n11|21|-1\n20|30|-1\n21|31|-1\n20|40|-1\n40|21|0\n40|11|0\n") ==
        "core transit stubs peering ");
}

TEST_CASE("the plot has a disc for each block up to a bound, and escapes its title") {
  Random random(1);
  for (const BlockId blocks : {1, 4, 900}) {
    const Partition partition =
        blocks == 900 ? Partition::singletons(900) : random_partition(900, blocks, random);
    const std::string svg = plot_of(square_grid(30), partition, "<b>&\x01\xff");
    CHECK(discs_and_pieces(svg) == std::pair<std::size_t, std::size_t>(std::min(blocks, 300U), 1));
    CHECK(contains(svg, R"(>&lt;b&gt;&amp;\x01\xFF: 900 nodes)"));
    CHECK(!contains(svg, "nan"));
  }
}

TEST_CASE("the plot keeps a light link that alone joins two groups of blocks") {
  EdgeList graph{.node_count = 16};
  for (const Edge edge : complete_graph(8).edges) {
    for (const Edge copy : {edge, edge, Edge{edge.source + 8, edge.target + 8}}) {
      graph.edges.push_back(copy);
    }
  }
  CHECK(discs_and_pieces(plot_of(graph, Partition::singletons(16), "")).second == 2);
  graph.edges.push_back({7, 15});
  CHECK(discs_and_pieces(plot_of(graph, Partition::singletons(16), "")).second == 1);
}

TEST_CASE("members stay text, a private fit names none, and one block comes with a hint") {
  const Shell shell;
  shell.write("g", "<secret> b\n<secret> c\n<secret> d\nb c\n");
  CHECK(contains(shell.run("sbm-fit g --plot p.svg --block-table t.csv").err, "-k 4"));
  CHECK(contains(shell.read("p.svg"), "-k 4"));
  CHECK(contains(shell.read("p.svg"), "&lt;secret&gt;"));
  CHECK(contains(shell.read("t.csv"), ",<secret>,"));
  shell.write(
      "map.gml",
      R"(graph [ node [ id 1 label "Oslo" ] node [ id 2 label "Oslo" ] edge [ source 1 target 2 ] ])");
  CHECK(contains(shell.output_of("sbm-fit map.gml -o m --block-table -"), ",Oslo (1),"));
  CHECK(!contains(shell.run("sbm-fit -k 1 g").err, "-k 4"));
  shell.output_of("sbm-fit --private 2 g --plot p.svg --block-table t.csv");
  CHECK(!contains(shell.read("p.svg") + shell.read("t.csv"), "secret"));
}

}  // namespace topoforge::test
