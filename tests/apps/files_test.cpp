#include <fmt/format.h>

#include <csignal>

#include "support/catch.hpp"
#include "support/shell.hpp"
#include "topoforge/output.hpp"

namespace topoforge::test {
namespace {

/// Makes the graph `g`, its model `m` and its assignments `a`.
void prepare(const Shell& shell) {
  shell.output_of("cat $DATA/karate.txt >g; sbm-fit -k 2 g --assignments a >m");
}

/// Each command must exit with 2, name the cause, and leave all files as they were.
void check_refused(const Shell& shell, const std::string& cause,
                   const std::vector<std::string>& commands) {
  const std::string state = "ls -A; cksum g m a";
  const std::string before = shell.output_of(state);
  for (const std::string& command : commands) {
    INFO(command);
    const Outcome outcome = shell.run(command);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, cause));
    CHECK(shell.output_of(state) == before);
  }
}

}  // namespace

TEST_CASE("no output overwrites an input or another output, under whatever name") {
  const Shell shell;
  prepare(shell);
  shell.output_of("ln -s g soft; ln g hard; ln -s new dangling; ln -s . here; touch empty");
  check_refused(shell, "would be lost",
                {"sbm-fit -o g <g",
                 "sbm-fit /dev/stdin -o g <g",
                 "sbm-fit g >>g",
                 "sbm-fit g -o soft",
                 "sbm-fit soft --plot hard",
                 "sbm-fit --assignments g <soft",
                 "sbm-fit g --partition a -o a",
                 "sbm-fit g --partition - --assignments a <a",
                 "sbm-fit g -o new --plot dangling",
                 "sbm-fit g -o new --assignments here/new",
                 "sbm-fit g --assignments empty >>empty",
                 "sbm-fit g --plot /dev/stdout | cat",
                 "sbm-generate -o m <m",
                 "sbm-generate m --labels a -o a",
                 "graph-convert -o hard <g",
                 "graph-convert g --partition a --to gml >>a",
                 "graph-metrics -o g <g",
                 "graph-metrics . >>empty",
                 "graph-metrics --reference g -o g a",
                 "graph-metrics --reference - --report g a <g",
                 "shatter --curve g <g",
                 "shatter --reference g --plot soft a",
                 "shatter g --plot new --report ./new"});
  check_refused(shell, "only once", {"cat g | sbm-fit --partition /dev/stdin"});
  CHECK(shell.run("sbm-fit g -o /dev/null --plot /dev/null; shatter --reference g g").status == 0);
}

TEST_CASE("a closed standard descriptor is not given to a file") {
  const Shell shell;
  prepare(shell);
  shell.output_of("sbm-fit -v -k 2 g -o m2 --assignments a2 2>&- <&- >&-; cmp m m2; cmp a a2");
  for (const char* command :
       {"sbm-fit g --assignments new >&-", "sbm-fit g -o /dev/stdout >&-", "sbm-fit -o new <&-",
        "sbm-generate m >&-", "graph-convert -o new <&-", "graph-metrics -o new <&-",
        "shatter g --curve new >&-", "graph-classic grid --side 3 >&- 2>&-"}) {
    INFO(command);
    CHECK(shell.run(command).status == 1);
  }
  CHECK(shell.files() == std::vector<std::string>{"a", "a2", "g", "m", "m2"});
}

TEST_CASE("a tool whose reader has gone ends silently by SIGPIPE, and leaves no file") {
  const Shell shell;
  prepare(shell);
  for (const std::string command :
       {"sbm-fit -q g --plot new", "sbm-generate -q m", "graph-convert -q g", "graph-metrics g g",
        "shatter -q g --curve new", "graph-classic grid --side 300", "shatter --help"}) {
    INFO(command);
    const Outcome outcome = shell.run("exec 3> >(true); wait $!; " + command + " >&3");
    CHECK(outcome.status == 128 + SIGPIPE);
    CHECK(outcome.err.empty());
  }
  CHECK(shell.files() == std::vector<std::string>{"a", "g", "m"});
}

TEST_CASE("a suffix that names a format is followed or refused") {
  const Shell shell;
  prepare(shell);
  check_refused(
      shell, "promises is not written",
      {"sbm-fit g -o x.csv", "sbm-fit g -o x.graphml.gz", "sbm-fit g -o x.json.zst",
       "sbm-fit g --plot x.png", "sbm-fit g --plot x.PDF.xz", "sbm-fit g --assignments x.json",
       "sbm-generate m -o x.png", "sbm-generate m --to gz -o x.mtx.gz",
       "sbm-generate m --to csv -o x.csv.zip", "graph-convert g -o x.gexf",
       "graph-convert g -o x.txt.GZ", "graph-classic grid --side 3 -o x.xlsx",
       "graph-metrics g -o x.html", "graph-metrics g --reference g --report x.svg",
       "shatter g -o x.gml", "shatter g --curve x.json", "shatter g --plot x.html",
       "shatter g --report x.pdf"});
  CHECK(shell.output_of(R"(
    graph-metrics g -o r.CSV.gz; zcat r.CSV.gz | cut -c1-5 | sed -n 1p
    shatter g -o r.csv; head -c5 r.csv; graph-metrics g --reference g -o r.csv; head -c5 r.csv
    graph-metrics g -o r.out; head -c2 r.out
    sbm-fit g -k 2 --assignments a.csv -o m.json; sed -n 1p a.csv
    cmp <(sbm-generate m --seed 1 --labels a) <(sbm-generate m --seed 1 --labels a.csv))") ==
        "file,\nfile,file,{\"node,block,id,model\n");
  for (const char* name : {"csv", "gml", "graphml", "dot", "inet"}) {
    CHECK(shell
              .run(fmt::format(
                  "graph-convert g -o x.{0}.gz; graph-convert g --to {0} | cmp - <(zcat x.{0}.gz)",
                  name))
              .status == 0);
  }
}

TEST_CASE("an option that the method would ignore is refused") {
  const Shell shell;
  prepare(shell);
  check_refused(
      shell, "has no effect with",
      {"sbm-generate m --method exact --effort 2", "sbm-generate m --method sbm --effort 2",
       "sbm-generate m --method dcbm --effort 2", "sbm-generate m --method 2k --no-connect",
       "sbm-fit g -k 2 --search kl --effort 2", "graph-metrics g --distances exact --replicates 4",
       "shatter g --directed", "graph-metrics g --metrics clustering --distances anf"});
  CHECK(shell.run("graph-metrics g --metrics diameter --distances anf --replicates 2").status == 0);
  check_refused(shell, "do not go together",
                {"sbm-fit g --partition a --effort 2", "shatter g -q -v"});
}

TEST_CASE("an output gets no wider permissions than any input") {
  const Shell shell;
  prepare(shell);
  const auto modes_after = [&](const std::string& setup) {
    return shell.output_of("umask 022; rm -rf out; mkdir out; chmod 644 g m a; " + setup + R"(
      sbm-fit -o out/m --assignments out/a --plot out/p <g; graph-convert g -o out/g
      graph-metrics $DATA/karate.txt --reference g --report out/r -o out/c
      shatter g -o out/s --curve out/cu --plot out/sp --report out/sr
      sbm-generate out/m -o out/one; sbm-generate out/m -n 2 --out-dir out/d
      find out -type f -printf '%m\n' | sort -u)");
  };
  CHECK(modes_after("chmod 600 g") == "600\n");
  CHECK(modes_after("chmod 640 g") == "640\n");
  CHECK(modes_after("chmod 400 g; echo old >out/m; chmod 666 out/m") == "600\n");
  CHECK(modes_after("chmod 777 g") == "644\n");
  CHECK(modes_after("chmod 660 g; umask 077") == "600\n");
  CHECK(shell.output_of(R"(
    umask 022; chmod 644 g; chmod 600 a
    sbm-generate m --labels a -o named; cat a | sbm-generate m --labels - -o piped
    stat -c %a named piped
    mkfifo wait; sbm-fit g --partition a -o new --plot wait &  # It blocks with its model unfinished.
    until stat -c %a .topoforge-*.part 2>/dev/null; do sleep 0.01; done; cat wait >/dev/null; wait)") ==
        "600\n644\n600\n");
}

TEST_CASE("a file of another group gives its group only what everyone had") {
  const Shell shell;
  shell.output_of("touch closed open; chmod 640 closed; chmod 664 open");
  const auto widest = [&](const std::string& name, gid_t offset) {
    Permissions permissions;
    permissions.limit_to(shell.path(name));
    return permissions.widest_mode(
        static_cast<gid_t>(std::stoul(shell.output_of("stat -c %g " + name))) + offset);
  };
  CHECK(widest("closed", 0) == 0740);
  CHECK(widest("closed", 1) == 0700);
  CHECK(widest("open", 1) == 0744);
}

TEST_CASE(
    "the check of --labels knows another graph's assignments, though the blocks have the same "
    "sizes") {
  const Shell shell;
  // The two graphs even have the same degrees, and differ only in their joint degrees.
  shell.write("one", "a b\nb c\nc d\nd e\nx y\n");
  shell.write("two", "p q\nq r\nr s\nt u\nu v\n");
  shell.output_of(R"(
    sbm-fit -k 1 one --assignments one.tsv >one.json; sbm-fit -k 1 two --assignments two.tsv >two.json
    cut -f1-3 one.tsv >short.tsv; tr '\t' ';' <one.tsv | sed 's/$/\r/' >saved.csv)");
  // Files that are stored must go on matching their models.
  CHECK(contains(shell.read("one.tsv"), "\t516971669\n"));
  const auto labelled = [&](const std::string& options) {
    return shell.run("sbm-generate --method 2k --seed 1 --labels " + options);
  };
  for (const char* options : {"one.tsv two.json", "saved.csv two.json", "two.tsv one.json"}) {
    CHECK(labelled(options).status == 1);
    CHECK(contains(labelled(options).err, "another fit's file"));
  }
  const Outcome right = labelled("one.tsv one.json");
  CHECK((right.status == 0 && right.err.empty()));
  CHECK(labelled("saved.csv one.json").out == right.out);
  CHECK(labelled("short.tsv one.json").out == right.out);
  CHECK(contains(labelled("short.tsv one.json").err, "has no model column"));
}

TEST_CASE("no table lets a formula through, and labels come back as they were") {
  const Shell shell;
  shell.write("=g", "=cmd +a1\n+a1 @sum\n@sum -2+3\n-2+3 '=cmd\n'=cmd \"x,=y\"\n\"x,=y\" -7\n");
  for (const std::string table : {"a.tsv", "a.csv"}) {
    CHECK(shell.output_of(fmt::format(R"(
      sbm-fit -k 2 --columns 1,2 --delimiter blank =g --assignments {0} >m
      sbm-fit --columns 1,2 --delimiter blank =g --partition {0} | cmp - m
      sbm-generate m --method 2k --labels {0} | sed 1,2d | tr ' ' '\n' | LC_ALL=C sort -u | xargs -d'\n'
      sed -E '1d; s/([\t,][^\t,]*){{3}}$//' {0} | LC_ALL=C sort | xargs -d'\n')",
                                      table)) ==
          "\"x,=y\" '=cmd +a1 -2+3 -7 =cmd @sum\n\"x,=y\" ''=cmd '+a1 '-2+3 '=cmd '@sum -7\n");
  }
  CHECK(shell.output_of(R"(
    cp $DATA/karate.txt =k
    graph-metrics =k -o 1.csv; graph-metrics =k --reference =k -o 2.csv; shatter =k -o 3.csv --curve 4.csv
    grep -ohE '.?=k' [1-4].csv | sort -u)") == "'=k\n");
}

}  // namespace topoforge::test
