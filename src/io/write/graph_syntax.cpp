#include "io/write/graph_syntax.hpp"

#include <fmt/format.h>

namespace topoforge {

void GraphSyntax::append_name(std::string& text, NodeId node) const {
  text += names.size() > 0 ? names[node] : std::string_view(fmt::format_int(node).c_str());
}

void GraphSyntax::spell_names(const Labels* labels, std::string (*spell)(std::string_view)) {
  for (NodeId node = 0; labels != nullptr && node < labels->size(); ++node)
    names.add(spell((*labels)[node]));
}

std::string origin_comment(const WriteOptions& options, std::string_view open,
                           std::string_view close) {
  return options.origin.empty() ? "" : fmt::format("{} {}{}\n", open, options.origin, close);
}

}  // namespace topoforge
