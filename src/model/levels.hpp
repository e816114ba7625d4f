#pragma once

#include "topoforge/model.hpp"

namespace topoforge {

/// The blocks of one level, sorted into their parents.
Partition partition_at(const Parents& parents, std::size_t level);

/// The parents of only some blocks of the lowest level, in the order given. Parents that are left
/// without children go, and the others are numbered in the order of their first children.
Parents parents_of(const Parents& parents, std::span<const BlockId> blocks);

/// Each block's ancestor at level 1, 2 and so on, a list for each level. None if the model is flat.
std::vector<std::vector<BlockId>> ancestors_of(const Model& model);

/// The name of a level in files.
std::string level_name(std::size_t level);

}  // namespace topoforge
