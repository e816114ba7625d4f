#pragma once

#include "topoforge/attributes.hpp"

namespace topoforge {

/// Notes labels that are two nodes but differ only in ASCII case, full-width forms, a last full
/// stop, or the spelling of a whole number. Unless `are_confirmed`, several of the last are a
/// DataError.
void check_lookalike_labels(LoadedGraph& loaded, bool are_confirmed, const std::string& file);

}  // namespace topoforge
