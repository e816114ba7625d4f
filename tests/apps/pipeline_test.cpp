#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace topoforge::test {

using nlohmann::json;

TEST_CASE("graph-metrics gives the published figures of the karate club") {
  const json result = json::parse(Shell().output_of("gzip <$DATA/karate.txt | graph-metrics"));
  CHECK(result.at("file") == "-");
  CHECK(result.at("distances") == "exact");
  const json& largest = result.at("largest_component");
  CHECK(largest.at("edges") == 78);
  CHECK(largest.at("triangles") == 45);
  CHECK(largest.at("diameter") == 5);
  CHECK(largest.at("clustering").get<double>() == Approx(0.5706385));
  CHECK(largest.at("assortativity").get<double>() == Approx(-0.4756131));
  CHECK(largest.at("mean_path_length").get<double>() == Approx(2.4081996));
  CHECK(largest.at("eigenvalue").get<double>() == Approx(6.7256977));
}

TEST_CASE("a fit piped through each sampler keeps the nodes and the direction") {
  const Shell shell;
  for (const std::string direction : {"directed", "undirected"}) {
    shell.output_of(fmt::format("sbm-fit --{} $DATA/power.txt -o model.json.gz", direction));
    for (const std::string method : {"sbm", "dcbm", "2k", "exact", "faithful --effort 0.05"}) {
      const json result = json::parse(shell.output_of(fmt::format(
          "sbm-generate --seed 1 --method {} <model.json.gz | graph-metrics --metrics size",
          method)));
      CHECK(result.at("directed") == (direction == "directed"));
      CHECK(result.at("nodes") == 4941);
      CHECK(result.at("edges").get<double>() ==
            Approx(6594).margin(method.ends_with("bm") ? 400 : 0));
      CHECK((result.at("components").get<int>() == 1) == (method != "2k"));
    }
  }
}

TEST_CASE("one seed gives the same bytes at 1, 2 and 7 threads") {
  const Shell shell;
  shell.output_of("sbm-fit -k 3 --effort 0.1 --restarts 1 $DATA/as-22july06.txt -o model.json");
  for (const char* command :
       {"sbm-fit $DATA/as-22july06.txt --effort 0.5",
        "sbm-fit --directed --model sbm $DATA/power.txt",
        "sbm-fit -k 3 --search kl $DATA/karate.txt",
        "sbm-fit -k 5 --restarts 3 --effort 0.5 $DATA/power.txt",
        "sbm-generate --method dcbm --to gz model.json",
        "sbm-generate --method 2k --effort 0.1 model.json",
        "graph-metrics $DATA/power.txt $DATA/karate.txt $DATA/as-22july06.txt",
        "sbm-generate --effort 0.05 model.json",
        "sbm-generate --method exact --nodes 50000 model.json",
        "graph-metrics --directed --distances sampled $DATA/as-22july06.txt",
        "graph-metrics --distances anf --replicates 3 $DATA/as-22july06.txt",
        "shatter --runs 3 $DATA/power.txt"}) {
    const auto at = [&](int threads) {
      return shell.output_of(fmt::format("{} --seed 5 --threads {}", command, threads));
    };
    INFO(command);
    const std::string serial = at(1);
    CHECK((!serial.empty() && at(2) == serial && at(7) == serial));
  }
}

TEST_CASE("a sample depends only on its seed and index, and a fresh seed is recorded") {
  const Shell shell;
  shell.output_of(R"(
    sbm-fit -k 2 $DATA/karate.txt >model.json
    sbm-generate --method dcbm --seed 9 -n 5 --out-dir all model.json
    sbm-generate --method dcbm --seed 9 -n 2 --first 3 --out-dir part model.json
    sbm-generate --method dcbm model.json >one
    sbm-generate --method dcbm model.json >two
    sbm-generate --method dcbm --seed $(sed -n 's/.*seed=\([0-9]*\).*/\1/p' one) model.json >again)");
  CHECK(shell.output_of("ls part") == "sample-000003.txt\nsample-000004.txt\n");
  CHECK(shell.read("part/sample-000004.txt") == shell.read("all/sample-000004.txt"));
  CHECK(shell.output_of(
            "for f in all/* one two; do grep -v '#' $f | cksum; done | sort -u | wc -l") == "7\n");
  CHECK(shell.read("again") == shell.read("one"));
  CHECK(shell.output_of(
            "graph-metrics --format csv --metrics size all | cut -d, -f1,3 | sed -n '1p;6p'") ==
        "file,nodes\nall/sample-000004.txt,34\n");
}

TEST_CASE("assignments restore the labels and the fit, and the model holds no label") {
  const Shell shell;
  shell.output_of(R"(
    sed -E '/#/d; s/([0-9]+)/host\1/g' $DATA/karate.txt >graph
    sbm-fit -k 3 graph --assignments blocks.tsv --plot blocks.svg >model.json
    sbm-fit graph --partition blocks.tsv >again.json
    sbm-generate --method 2k --labels blocks.tsv model.json >sample)");
  CHECK(shell.read("blocks.tsv").starts_with("node\tblock\tid\tmodel\n"));
  CHECK(shell.read("blocks.svg").ends_with("</svg>\n"));
  CHECK(shell.read("model.json").find("host") == std::string::npos);
  CHECK(shell.read("again.json") == shell.read("model.json"));
  const auto degrees = [&](const std::string& file) {
    return shell.output_of("grep -v '#' " + file + " | tr ' ' '\\n' | sort | uniq -c");
  };
  CHECK(degrees("sample") == degrees("graph"));
}

TEST_CASE("the main job gives a new graph with the original's figures") {
  const Shell shell;
  const json result = json::parse(shell.output_of(R"(
    sed '/#/d; s/^/cable /' $DATA/power.txt >power
    sbm-fit --columns 2,3 power --assignments blocks.tsv | sbm-generate --seed 1 --labels blocks.tsv |
      graph-metrics --columns 2,3 --reference power)"));
  CHECK(result.at("samples") == 1);
  CHECK(result.at("score").get<double>() < 0.005);
  CHECK(result.at("overlap").at("mean").get<double>() < 0.36);
  CHECK(result.at("behaviour_error").get<double>() < 0.07);
  CHECK(result.at("metrics").at("mean_path_length").at("mean").get<double>() ==
        Approx(18.989).epsilon(0.01));
}

TEST_CASE("each directory is one ensemble, and numbered samples have no overlap") {
  const Shell shell;
  shell.output_of(R"(
    sbm-fit $DATA/karate.txt >model.json
    sbm-generate --method 2k -n 3 --out-dir a model.json
    sbm-generate --method exact -n 2 --out-dir b model.json)");
  const std::string compare =
      "graph-metrics --reference $DATA/karate.txt a b $DATA/karate.txt --format ";
  CHECK(shell.output_of(compare + "csv | cut -d, -f3,9") == "samples,overlap.mean\n3,\n2,\n1,1\n");
  CHECK(contains(shell.output_of(compare + "table"), "The 3 samples miss the original"));
}

TEST_CASE("a masked graph does not pass for its original, and both are drawn") {
  const Shell shell;
  const json result = json::parse(shell.output_of(R"(
    graph-convert --min-degree 3 $DATA/as-22july06.txt -o 'a<b.txt.gz'
    shatter --reference $DATA/as-22july06.txt --plot plot.svg --report report.html 'a<b.txt.gz')"));
  CHECK(result.at("comparison").at("p_value").get<double>() < 0.01);
  CHECK(result.at("comparison").at("node_ratio").at("difference").get<double>() > 0);
  CHECK(contains(shell.read("plot.svg"), "a&lt;b.txt.gz shatters at"));
  CHECK(contains(shell.read("report.html"), "<td>2</td><td>as-22july06.txt</td><td>22963"));
  CHECK(shell.output_of("grep -c '<svg' report.html") == "6\n");
  CHECK(shell.output_of("printf 'a b\\nb c\\nc a\\nc d\\n' | graph-convert --min-degree 2") ==
        "# topoforge: undirected nodes=3 edges=3\na b\na c\nb c\n");
  CHECK(contains(shell.output_of("graph-classic grid --side 4 | graph-metrics"),
                 R"("nodes":16,"edges":24)"));
}

TEST_CASE("shatter reports every measure, and a curve with one peak a run") {
  const Shell shell;
  const json result = json::parse(shell.output_of("shatter --curve curve.csv $DATA/power.txt"));
  const json& point = result.at("shattering_point");
  for (const char* measure :
       {"edges", "nodes", "edge_ratio", "node_ratio", "nodes_per_edge", "effective_diameter",
        "giant_nodes", "giant_edges", "max_degree", "eigenvalue", "triangles", "reachable_pairs"}) {
    CHECK(point.at(measure).at("sd").get<double>() > 0);
  }
  CHECK(point.at("edge_ratio").at("mean").get<double>() == Approx(0.684).margin(0.065));
  CHECK(result.at("eigenvalue").get<double>() == Approx(7.4830513));
  CHECK(shell.output_of("grep -c true curve.csv") == "10\n");
}

TEST_CASE("a report is one page with a curve for each input in each panel") {
  const Shell shell;
  shell.output_of(R"(
    sbm-fit --directed $DATA/karate.txt | sbm-generate --method exact -n 3 --out-dir 'deep/<b>'
    graph-metrics --directed --reference $DATA/karate.txt --report r.html 'deep/<b>/' $DATA/karate.txt)");
  const std::string page = shell.read("r.html");
  for (const char* part : {"<h1>Samples against karate.txt</h1>", "<td>&lt;b&gt;</td><td>3</td>",
                           "In-degree CCDF", "Distances", "knn(k)", "Clustering by degree"}) {
    CHECK(contains(page, part));
  }
  for (const char* part : {"<b>", "deep", "nan", "inf", "src=", "href="})
    CHECK(!contains(page, part));
  // The original, given as a sample too, has the same nine curves twice.
  CHECK(shell.output_of(R"(
    curves() { grep "^<polyline.*$1" r.html | grep -v '"4.0,5.0' | cut -d'"' -f4; }
    cmp <(curves c4c4c4) <(curves d55e00); curves d55e00 | grep -c ,)") == "9\n");
}

TEST_CASE("the format follows --to or the suffix, and blocks follow the nodes") {
  CHECK(Shell().output_of(R"(
    sbm-fit -k 2 $DATA/karate.txt --assignments blocks.tsv >model
    sbm-generate model --labels blocks.tsv -o sample.GraphML.gz
    zcat sample.GraphML.gz | sed -n 2p | cut -c1-20
    blocks() { graph-convert --to gml "$@" | grep -E 'label|block' | paste - - | sort; }
    cmp <(blocks sample.GraphML.gz) <(blocks $DATA/karate.txt --partition blocks.tsv)
    blocks sample.GraphML.gz | grep -c block
    sbm-generate model --to dot.xz --out-dir many; ls many
    graph-classic planted --nodes 30 --edges 9 --blocks 3 --mixing 0 --to csv | sed -n 1p
    graph-convert $DATA/karate.txt --to gz | zcat | wc -l)") ==
        "<!-- "
        "method=faithful\n34\nsample-000000.dot.xz\nsource,target,source_block,target_block\n79\n");
}

TEST_CASE("an ensemble gets one line on standard error, with the worst miss of any sample") {
  const Shell shell;
  shell.output_of("sbm-fit -q $DATA/karate.txt -o model");
  const std::string command = "sbm-generate model --seed 1 -n 4 --out-dir samples";
  const std::string summary = shell.run(command).err;
  CHECK(std::ranges::count(summary, '\n') == 1);
  const auto clustering_misses = [](const std::string& text) {
    std::vector<double> misses;
    for (auto place = text.find("clustering "); place != std::string::npos;
         place = text.find("clustering ", place + 1)) {
      misses.push_back(std::abs(std::stod(text.substr(place + 11))));
    }
    return misses;
  };
  const std::vector<double> each = clustering_misses(shell.run(command + " -v").err);
  REQUIRE(each.size() == 5);
  CHECK(clustering_misses(summary).at(0) == *std::max_element(each.begin(), each.end() - 1));
}

}  // namespace topoforge::test
