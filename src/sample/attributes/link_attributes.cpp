#include "sample/attributes/link_attributes.hpp"

#include "base/random.hpp"
#include "io/attributes/known_attributes.hpp"
#include "model/attributes/hierarchy.hpp"
#include "sample/attributes/draw_values.hpp"
#include "sample/attributes/relationships.hpp"

namespace topoforge {

void draw_link_attributes(const Model& model, Seed seed, Sample& sample) {
  Attributes& attributes = sample.edge_attributes;
  if (model.hierarchy) {
    if (find_attribute(attributes, "relationship") == nullptr) {
      attributes.push_back(relationship_attribute(relationships_by_rank(model, sample.graph)));
    }
    forget_relationships(model, seed,
                         std::ranges::find(attributes, "relationship", &Attribute::name)->numbers);
  }
  if (model.link_values.empty()) return;
  const std::vector<BlockId> block_of = model.node_blocks();
  for (std::size_t index = 0; index < model.link_values.size(); ++index) {
    const LinkValues& learned = model.link_values[index];
    if (find_attribute(attributes, learned.name) != nullptr) continue;
    const KnownAttribute& known = *known_attribute(learned.name);
    const Seed own_seed = derive_seed(seed, index);
    Buffer<double> values =
        learned.sizes.empty()
            ? draw_values(learned, sample.graph, block_of, own_seed)
            : draw_packets(learned, find_attribute(attributes, "bytes")->numbers, own_seed);
    if (known.type == AttributeType::relationship) orient_by_degree(sample.graph, values);
    attributes.push_back({learned.name, known.type, known.merge, std::move(values)});
  }
}

}  // namespace topoforge
