#include "support/catch.hpp"
#include "support/shell.hpp"

namespace topoforge::test {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;
using Files = std::vector<std::string>;

void check_failures(const Shell& shell, int status, const Cases& cases) {
  for (const auto& [command, cause] : cases) {
    INFO(command);
    const Outcome outcome = shell.run(command);
    CHECK(outcome.status == status);
    CHECK(contains(outcome.err, cause));
    CHECK(outcome.out.empty());
  }
}

}  // namespace

TEST_CASE("bad usage exits with 2 and names the cause") {
  const Shell shell;
  shell.write("g", "1 2\n2 3\n");
  shell.output_of("sbm-fit g >m");
  check_failures(shell, 2,
                 {{"sbm-fit -k 4 g", "more blocks than the graph's 3 nodes"},
                  {"sbm-fit -k 0 g", "--blocks: '0' is not a whole number from 1"},
                  {"sbm-fit --seed -1 g", "--seed"},
                  {"sbm-fit --effort nan g", "--effort: 'nan' is not a number"},
                  {"sbm-fit --search kl g", "needs a number of blocks"},
                  {"sbm-fit g -o ./g", "would be lost"},
                  {"sbm-fit g -o x --assignments x", "would be lost"},
                  {"sbm-fit --directed --undirected g", "do not go together"},
                  {"sbm-generate --method other m", "--method: 'other' is not one of"},
                  {"sbm-generate --multigraph m", "needs --method sbm or dcbm"},
                  {"sbm-generate --nodes 9 --labels x m", "do not go together"},
                  {"sbm-generate --method sbm -n 2 m", "needs --out-dir"},
                  {"sbm-generate --method sbm -o x.mtx m", "is not written"},
                  {"sbm-generate --to csv.zip m", "--to: 'csv.zip' is not one of"},
                  {"graph-metrics --metrics size,colour g", "'colour' is not one of"},
                  {"graph-metrics --columns 0,1 g", "--columns"},
                  {"shatter --plot x g g", "--plot draws one graph"},
                  {"graph-classic er --nodes 5", "er takes exactly --nodes, --edges"},
                  {"graph-classic er --nodes 5 --edges 11", "room for 10 edges"},
                  {"graph-classic grid --side 1000000", "past the limit"},
                  {"shatter --threads 0 g", "--threads"},
                  {"shatter --unknown g", "--unknown"}});
  CHECK(shell.files() == Files{"g", "m"});
  CHECK(shell.read("g") == "1 2\n2 3\n");
}

TEST_CASE("bad data exits with 1 and leaves the old output as it was") {
  const Shell shell;
  shell.write("out", "old");
  check_failures(
      shell, 1,
      {{"sbm-fit missing -o out", "missing: No such file"},
       {"sbm-fit -o out", "standard input: the graph has no edges"},
       {"echo 1 1 | shatter -o out", "standard input: the graph has no edges"},
       {"printf '1 2\\n3\\n' | graph-metrics -o out", "standard input: line 2"},
       {"sbm-fit $DATA/karate.txt | sed 8q | sbm-generate --method sbm -o out", "cut short"},
       {"sbm-generate --method sbm $DATA/karate.txt -o out", "no model"},
       {"true | sbm-generate -o out", "standard input: the pipe is empty"},
       {"sbm-generate /dev/zero -o out", "no model"},
       {"printf '{\"a\":%.0s' {1..200} | sbm-generate -o out", "nested past the limit"},
       {"graph-metrics $DATA/karate.txt -o nowhere/out", "nowhere/out: No such file"}});
  CHECK(shell.files() == Files{"out"});
  CHECK(shell.read("out") == "old");
}

TEST_CASE("a graph without edges has counts of zero and figures of null") {
  const std::string result =
      Shell().output_of("graph-metrics --metrics mean_path_length,triangles");
  CHECK(contains(result, R"("nodes":0,"edges":0,"components":0)"));
  CHECK(contains(result, R"("triangles":0,"mean_path_length":null)"));
}

TEST_CASE("of many inputs a bad one is reported and the rest run") {
  const Outcome outcome = Shell().run(
      "echo 1 2 >a; echo 1 >b; echo 3 4 >c; graph-metrics --metrics size --format csv a b c | cut "
      "-d, -f1");
  CHECK(outcome.status == 1);
  CHECK(outcome.out == "file\na\nc\n");
  CHECK(contains(outcome.err, "b: line 1"));
}

TEST_CASE("a full disk is an error that leaves no file") {
  const Shell shell;
  shell.output_of("sbm-fit -k 1 $DATA/as-22july06.txt >m");
  check_failures(
      shell, 1,
      {{"sbm-generate --method dcbm m >/dev/full", "standard output: No space left"},
       {"sbm-fit $DATA/karate.txt --assignments a -o /dev/full", "/dev/full: No space left"},
       {"graph-metrics $DATA/karate.txt >/dev/full", "No space left"},
       {"shatter $DATA/karate.txt >/dev/full", "No space left"},
       {"ulimit -f 20; sbm-generate --method dcbm m -o out", "out: File too large"}});
  CHECK(shell.files() == Files{"m"});
}

TEST_CASE("an interrupted tool leaves no file") {
  const Shell shell;
  const Outcome outcome = shell.run(R"(
    mkfifo input
    sbm-fit input -o model.json &
    exec 3>input  # Returns once the tool reads, which is after it has begun its output.
    ls -A | grep -c part
    kill -TERM $!
    wait $!)");
  CHECK(outcome.out == "1\n");
  CHECK(outcome.status == 128 + 15);
  CHECK(shell.files() == Files{"input"});
}

TEST_CASE("pipes, links and permissions survive being written to") {
  const Shell shell;
  CHECK(shell.output_of(R"(
    measure() { graph-metrics --metrics size --format csv $DATA/karate.txt -o $1; }
    mkfifo pipe; measure pipe & wc -l <pipe; wait; test -p pipe
    echo old >real; chmod 600 real; ln -s real link; measure link; test -L link
    stat -c %a real; wc -l <real
    echo first >log; measure /dev/stdout >>log; wc -l <log)") == "2\n600\n2\n3\n");
}

TEST_CASE("every tool has a version and help with examples") {
  for (const std::string tool :
       {"sbm-fit", "sbm-generate", "graph-metrics", "shatter", "graph-classic", "graph-convert"}) {
    CHECK(contains(Shell().output_of(tool + " --help"), "Examples:"));
    CHECK(contains(Shell().output_of(tool + " --version"), tool + " (topoforge) "));
  }
}

}  // namespace topoforge::test
