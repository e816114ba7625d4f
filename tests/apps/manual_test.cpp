#include <fstream>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace topoforge::test {
namespace {

bool has_ns3() {
  return Shell()
             .run("c++ -std=c++20 -E -include ns3/simulator.h -xc++ /dev/null >/dev/null")
             .status == 0;
}

/// The page's `sh` blocks as one script. Those that build or install are marked `shell` instead.
std::string commands_of(const std::string& page) {
  std::ifstream file(TOPOFORGE_ROOT "/" + page);
  std::string script = "ln -s '" TOPOFORGE_ROOT "'/{data,examples,scripts} .\n";
  std::string block;
  bool is_in_block = false;
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with("```")) {
      block += line + "\n";
      continue;
    }
    if (is_in_block && block.find("-lns3") != std::string::npos && !has_ns3()) {
      WARN("ns-3 is not installed, so its step of " << page << " is not run");
    } else if (is_in_block) {
      script += block;
    }
    is_in_block = line == "```sh";
    block.clear();
  }
  return script;
}

}  // namespace

TEST_CASE("the README's commands run") {
  const Shell shell;
  CHECK(contains(shell.output_of(commands_of("README.md")), R"("score":0.00)"));
  CHECK(contains(shell.read("report.html"), "Degree CCDF"));
}

TEST_CASE("the tutorial's commands run") {
  const Shell shell;
  const std::string script = commands_of("docs/tutorial.md");
  const std::string printed = shell.output_of(script);
  CHECK(contains(printed, R"("directed":true,"nodes":34,"edges":78)"));
  CHECK(shell.read("topology.inet").starts_with("1000 "));
  CHECK(contains(printed, "the echo came after") == contains(script, "-lns3"));
}

TEST_CASE("the papers' Makefile names what it skips, and makes again only what is missing") {
  const Shell shell;
  const std::string printed = shell.output_of(R"(
    mkdir 'my data'; cp $DATA/karate.txt 'my data/hot.txt'
    run() {
      make -C $DATA/../scripts/reproduce -j4 DATA='my data' OUT=$PWD/out BIN= SAMPLES=2 RUNS=2 \
        SYNTHETIC='grid-9 pa-99-2' SCALES='50-99 99-300' FIGURE7=50-99
    }
    run | grep -c Skipped
    cp -r out first
    run | grep -cE 'sbm-|graph-|shatter |python' || true
    mv out/hot/SBM out/hot/SBM.part; rm out/hot/SBM.part/sample-000001.txt
    run | grep -oE 'sbm-fit|sbm-generate|graph-metrics|shatter '
    diff -r first out)");
  CHECK(printed == "8\n0\nsbm-generate\ngraph-metrics\n");
  CHECK(contains(shell.read("out/results.md"), "| edges | 78 |"));
  CHECK(contains(shell.read("out/results.md"), "| *paper* | *988* |"));
}

TEST_CASE("completion offers each tool's options and their choices") {
  CHECK(Shell().output_of(R"(
    source $DATA/../packaging/completion.bash
    offer() { COMP_CWORD=$4; _topoforge "$1" "$2" "$3"; echo "${COMPREPLY[*]}"; }
    offer sbm-generate --me x 2; offer sbm-generate e --method 2; offer graph-classic g x 1)") ==
        "--method\nexact\ngrid\n");
}

}  // namespace topoforge::test
