#include "report/comparison_formats.hpp"
#include "report/record.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace topoforge::test {

TEST_CASE("the score is the mean of nine relative errors") {
  const Reference reference(read_text("a b\nb c\nc d\n"), {});
  Ensemble stars("stars", reference);
  stars.add(reference.compare(read_text("b a\nb c\nb d\n")));
  // Path against star: assortativity, path length, closeness, neighbour degree and knn differ.
  CHECK(stars.score().error == Approx((1 + 0.1 + 0.12 + 3.0 / 7 + 1.0 / 7) / 9));
  CHECK(stars.overlap.mean() == Approx(2.0 / 3));
  CHECK(stars.degree_distance.mean() == Approx(0.25));
}

TEST_CASE("records keep text as text, and print what is undefined as null") {
  const Record record{{"file", std::string("=a,\"b\"\xff")},
                      {"part.x.mean", undefined},
                      {"part.x.sd", 0.5},
                      {"count", std::uint64_t{3}}};
  CHECK(format_record(record, ResultFormat::json, true) ==
        "{\"file\":\"=a,\\\"b\\\"\xef\xbf\xbd\",\"part\":{\"x\":{\"mean\":null,\"sd\":0.5}},"
        "\"count\":3}\n");
  CHECK(format_record(record, ResultFormat::csv, true) ==
        "file,part.x.mean,part.x.sd,count\n\"'=a,\"\"b\"\"\xff\",,0.5,3\n");
  CHECK(contains(format_record(record, ResultFormat::table, true),
                 "part\n  x                         null ± 0.5\n"));
}

}  // namespace topoforge::test
