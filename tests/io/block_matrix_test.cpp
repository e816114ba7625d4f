#include "io/table/block_matrix.hpp"

#include "support/catch.hpp"
#include "support/shell.hpp"
#include "topoforge/error.hpp"

namespace topoforge::test {
namespace {

std::vector<double> matrix_of(const std::string& text, std::size_t blocks = 2) {
  Input input = Input::from_bytes("m", text);
  return read_block_matrix(input, blocks, false);
}

}  // namespace

TEST_CASE("a block matrix reads the same however it was typed or saved") {
  for (const std::string text :
       {"0.8 0.1\n0.1 0", "0.8,0.1\r\n0.1,0\r\n", "\xef\xbb\xbf.8\t1e-1\n\n0.10 \t 0\n",
        "0,8;0,1;\n0,1;0;\n;;\n", "0,8 0,1\n0,1 0\n", "80%, 10%\n10 %, 0%\n",
        "# chances\n0.8 0.1  # the core\n0.1 0\n", "   core edge\ncore 0.8 0.1\nedge 0.1 0\n",
        "Chances, 2024\n,\"the core\",edge\n\"the core\",0.8,0.1\nedge,0.1,0\n",
        ",0,1\n0,0.8,0.1\n1,0.1,0\n", "1 2\n0.8 0.1\n0.1 0\n", "[[0.8, 0.1],\n [0.1, 0. ]]\n",
        "Block 1  Block 2\nBlock 1 0.8 0.1\nBlock 2 0.1 0\n",
        "| | a | b |\n|---|---|---|\n| a | 0.8 | 0.1 |\n| b | 0.1 | 0 |\n"}) {
    CAPTURE(text);
    CHECK(matrix_of(text) == std::vector{0.8, 0.1, 0.1, 0.0});
  }
  CHECK(matrix_of("0,1\n1,0\n") == std::vector{0.0, 1.0, 1.0, 0.0});
}

TEST_CASE("a block matrix that could be misread is refused with the cause") {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "has 0 rows"},
           {"0 0 1\n0 1 1\n1 1 0\n", "has 3 rows (lines 1 to 3), but there are sizes for 2 blocks"},
           {"a b c\na .1 .2 .3\nb .2 .1 .3\nc .3 .3 .1\n", "has 3 rows"},
           {".5 .1 .2\n.1 .5 .2\n", "line 1: '.5 .1 .2' has 3 numbers"},
           {"0.5,0.1\n0.1,\n", "line 2: '0.1,' has 1 number"},
           {"a,,0.1\nb,0.1,0\n", "an empty cell is no probability"},
           {"0.5 0.1\n0.1 20\n", "line 2: '20' is no probability"},
           {"0.5 nan\n0.1 0\n", "'nan' is no probability"},
           {"b a\na 0.5 0.1\nb 0.1 0\n", "another order"},
           {"0.5 0.1\n0.2 0\n", "give --directed"}}) {
    CAPTURE(text);
    CHECK(contains(error_of([&, &rows = text] { matrix_of(rows); }), cause));
  }
  CHECK_THROWS_AS(matrix_of("0,1\n", 1), DataError);
}

TEST_CASE("graph-classic draws from a matrix, with the true blocks, at any thread count") {
  const Shell shell;
  shell.write("m", "0 1\n0 0\n");
  CHECK(shell.output_of(
            "graph-classic blocks --sizes 1,2 --matrix m --directed --to csv | tail -2") ==
        "0,1,0,1,Directed\n0,2,0,1,Directed\n");
  CHECK(shell.run("graph-classic blocks --sizes 1,2 --matrix m").status == 1);
  CHECK(shell.run("graph-classic blocks --sizes 1,0 --matrix m").status == 2);
  CHECK(shell.run("graph-classic blocks --sizes 99999,99999 --matrix m --directed").status == 2);
  CHECK(shell.run("graph-classic grid --side 3 --directed").status == 2);
  shell.output_of(
      R"(draw() { echo 0.1 | graph-classic blocks --sizes 2000 --matrix - --seed 1 --threads $1; }
                     cmp <(draw 1) <(draw 3))");
}

}  // namespace topoforge::test
