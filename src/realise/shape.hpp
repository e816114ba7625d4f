#pragma once

#include "realise/links.hpp"

namespace topoforge {

/// A hash that all isomorphic graphs share, and hardly any others. Model files hold it, so it must
/// never change. O(n + m), or O(nm) up to 512 nodes.
std::uint64_t shape_of(const Links& links, bool directed);

}  // namespace topoforge
