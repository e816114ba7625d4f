#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace topoforge::test {
namespace {

/// A folder with the models `a` and `b`, and shell functions that draw into `d` and compare it.
class Ensembles {
 public:
  Ensembles() {
    shell_.output_of("sbm-fit -k 2 $DATA/karate.txt >a; sbm-fit -k 3 $DATA/karate.txt >b");
  }

  [[nodiscard]] Outcome run(const std::string& script) const {
    return shell_.run(functions + script);
  }
  [[nodiscard]] std::string output_of(const std::string& script) const {
    return shell_.output_of(functions + script);
  }

 private:
  static constexpr const char* functions = R"(
    rm -rf d
    draw() { sbm-generate -q --out-dir d "$@"; }
    compared() { graph-metrics --reference $DATA/karate.txt --format csv d | cut -d, -f3 | sed 1d; }
  )";
  Shell shell_;
};

}  // namespace

TEST_CASE("a rerun leaves what it would leave in a new directory") {
  const Ensembles folder;
  for (const std::string rerun : {"b --seed 1", "a --seed 1", "a --seed 2", "a --seed 1 --to gml",
                                  "a --seed 1 --to gz", "a --seed 1 --method exact"}) {
    INFO(rerun);
    CHECK(folder.output_of(fmt::format(R"(
      draw a --seed 1 -n 5; draw -n 2 {0}; rm -rf reused; mv d reused
      draw -n 2 {0}; diff -r d reused; compared)",
                                       rerun)) == "2\n");
  }
  CHECK(folder.output_of("draw a -n 5; draw a -n 2; ls d") ==
        "sample-000000.txt\nsample-000001.txt\n");
  CHECK(folder.output_of(R"(
    graph-classic er --nodes 30 --edges 60 -n 4 --out-dir d
    graph-classic er --nodes 30 --edges 70 -n 2 --first 1 --out-dir d; ls d)") ==
        "sample-000001.txt\nsample-000002.txt\n");
}

TEST_CASE("a rerun that is killed leaves only its own samples, and one that fails leaves the old") {
  const Ensembles folder;
  CHECK(folder.output_of(R"(
    draw a -n 3 --first 900000 --seed 1
    sbm-generate -q b -n 900001 --seed 2 --out-dir d &
    until test -e d/sample-000001.txt; do sleep 0.01; done
    kill -KILL $!; wait $! || true
    head -qn2 d/* | grep -o 'seed=[0-9]*' | uniq
    draw a -n 2; ls d | wc -l
    graph-classic er --nodes 5 --edges 11 --out-dir d || compared)") == "seed=2\n2\n2\n");
}

TEST_CASE("jobs share a directory in any order, also after the model has changed") {
  const Ensembles folder;
  CHECK(folder.output_of(R"(
    array() { for first in 9 6 3 0; do draw "$@" --first $first -n 3 & done; wait; }
    draw b --seed 7 -n 12; mv d whole
    draw a --seed 7 -n 20; array b --seed 7; diff -r d whole
    draw b --seed 7 --first 3 -n 3; diff -r d whole
    array a; compared)") == "12\n");
  CHECK(folder.output_of("draw a --first 2 -n 2; draw a -n 2; draw a --first 4; compared") ==
        "5\n");
}

TEST_CASE("a job that adds to another ensemble destroys nothing, and the mix is not compared") {
  const Ensembles folder;
  for (const std::string job :
       {"b --seed 1", "a --seed 2", "a --seed 1 --effort 2", "a --seed 1 --to csv"}) {
    INFO(job);
    const Outcome outcome =
        folder.run("draw a --seed 1 -n 2; draw --first 2 " + job + "; ls d | wc -l; compared");
    CHECK(outcome.status == 1);
    CHECK(outcome.out == "3\n");
    CHECK(contains(outcome.err, "d: is not one ensemble"));
  }
}

TEST_CASE("a file that --out-dir did not write is neither removed, replaced nor compared") {
  const Ensembles folder;
  const Outcome beside = folder.run(R"(
    draw a -n 3; echo 1 2 >d/mine.txt; echo 3 4 >d/sample-000009.txt; echo 5 6 >d/sample-000002.txt
    draw b -n 2; cat d/mine.txt d/sample-00000[29].txt; compared)");
  CHECK(beside.out == "1 2\n5 6\n3 4\n2\n");
  CHECK(contains(beside.err, "passed over 3 files"));

  for (const std::string intrusion :
       {"mkdir d; echo 1 2 >d/sample-000001.txt", "draw a -n 3; echo 1 2 >>d/sample-000001.txt",
        "draw a -n 3; mv d/sample-000001.txt kept; ln -s ../kept d/sample-000001.txt"}) {
    INFO(intrusion);
    const Outcome outcome = folder.run(intrusion +
                                       "; state() { ls -A d; cksum d/*; }; state >before; draw b "
                                       "-n 2 || echo $?; state | cmp - before");
    CHECK(outcome.status == 0);
    CHECK(outcome.out == "1\n");
    CHECK(contains(outcome.err, "d/sample-000001.txt: is in the way"));
  }
}

TEST_CASE("a Makefile draws its ensemble again when the model changes") {
  CHECK(Ensembles().output_of(R"(
    printf 'd/sample-000002.txt: a\n\tsbm-generate -q a --seed 1 -n 3 --out-dir d\n' >Makefile
    make -s; make -q; touch -d yesterday d/*; cp b a; make -s; make -q
    sbm-generate -q b --seed 1 --first 2 | cmp - d/sample-000002.txt; compared)") == "3\n");
}

}  // namespace topoforge::test
