#pragma once

#include "model/file/json_member.hpp"

namespace topoforge {

/// Rewrites a model file of format version 1 as version 2, and loses nothing of it. Throws a
/// DataError if a member that it moves is missing or of the wrong type.
void migrate_from_version_1(Json& file);

}  // namespace topoforge
