#include <fmt/format.h>

#include <algorithm>

#include "io/attributes/known_attributes.hpp"
#include "model/attributes/histograms.hpp"
#include "model/attributes/learn_values.hpp"
#include "model/attributes/valued_links.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

class ValuesCheck {
 public:
  ValuesCheck(const Model& model, const LinkValues& learned) : model_(model), learned_(learned) {}

  void run(bool follows_bytes) const {
    if (follows_bytes) {
      check_rows(learned_.sizes, "sizes");
      require(!learned_.sizes.empty() && learned_ == LinkValues{.name = learned_.name,
                                                                .is_whole = learned_.is_whole,
                                                                .sizes = learned_.sizes},
              "sizes", "must be its only table, as the model has bytes");
      return;
    }
    require(learned_.sizes.empty(), "sizes", "is only for packets that come with bytes");
    check_rows(learned_.values, "values");
    check_rows(learned_.replies, "replies");
    check_rows(learned_.node_means, "node_means");
    require(!learned_.values.empty() && learned_.values.back().given <= (model_.directed ? 1 : 0),
            "values", "must have rows, given 0 or in a directed graph 1");
    require(!learned_.node_means.empty() &&
                std::ranges::count(learned_.node_means, ValueBin::missing, &ValueBin::kind) == 0,
            "node_means", "must have rows, all of numbers");
    check_replies();
    check_tiers();
    check_backbone();
  }

 private:
  void require(bool holds, std::string_view table, std::string_view what) const {
    if (holds) return;
    throw DataError(fmt::format("the model is damaged or was edited: attributes.{}.{} {}",
                                learned_.name, table, what));
  }

  void check_rows(const Histograms& rows, std::string_view table) const {
    const KnownAttribute& known = *known_attribute(learned_.name);
    const bool is_code = known.type == AttributeType::relationship && table != "node_means";
    const auto is_proper = [&](const ValueBin& bin) {
      const bool is_in_range =
          is_code ? bin.low == bin.high && (bin.low == 0 || bin.low == 1 || bin.low == 2)
                  : bin.low >= std::max(known.least, -largest_value) && bin.low <= bin.high &&
                        bin.high <= largest_value;
      return is_in_range && bin.count > 0 &&
             bin.kind <= (table == "replies" ? ValueBin::same : ValueBin::number);
    };
    require(std::ranges::all_of(rows, is_proper) && std::ranges::is_sorted(rows), table,
            "must list bins within the attribute's range in rising order, with counts above 0");
  }

  void check_replies() const {
    std::vector<std::uint64_t> counts(learned_.values.size());
    for (const ValueBin& bin : learned_.replies) {
      require(bin.given < counts.size(), "replies", "names a row that is not there");
      counts[bin.given] += bin.count;
    }
    for (std::size_t row = 0; row < counts.size(); ++row) {
      require(counts[row] == std::uint64_t{learned_.values[row].given} * learned_.values[row].count,
              "replies", "does not match the values");
    }
  }

  void check_tiers() const {
    const auto is_proper = [&](const TierCount& row) {
      return row.paired <= (model_.directed ? 1 : 0) &&
             std::max(row.source, row.target) < model_.blocks() && row.tier <= tier_count &&
             row.links > 0;
    };
    require(std::ranges::all_of(learned_.tiers, is_proper), "tiers",
            "must name blocks and tiers that are there, with counts above 0");
  }

  void check_backbone() const {
    if (learned_.backbone.empty()) return;
    const std::vector<Count> rows = rows_from_the_top(learned_.values);
    require(learned_.backbone.size() == rows.size() &&
                learned_.values.front().given == learned_.values.back().given,
            "backbone", "does not match the values");
    std::uint64_t links = 0;
    for (std::size_t place = 0; place < rows.size(); ++place) {
      links += learned_.values[rows[place]].count;
      require(learned_.backbone[place] <= links, "backbone", "has more links than the values");
    }
  }

  const Model& model_;
  const LinkValues& learned_;
};

}  // namespace

void validate_link_values(const Model& model) {
  const bool has_bytes = std::ranges::count(model.link_values, "bytes", &LinkValues::name) > 0;
  const auto* next_name = learned_link_attributes.begin() + (model.directed ? 0 : 1);
  for (const LinkValues& learned : model.link_values) {
    next_name = std::find(next_name, learned_link_attributes.end(), learned.name);
    if (next_name++ == learned_link_attributes.end())
      throw DataError("the model has no place for values of " + learned.name);
    ValuesCheck(model, learned).run(has_bytes && learned.name == "packets");
  }
}

}  // namespace topoforge
