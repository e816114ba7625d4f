#pragma once

#include "privacy/ledger.hpp"
#include "topoforge/model.hpp"

namespace topoforge {

/// Spends the ledger's epsilon, and builds a model from its releases. The seed is for choices that
/// need not be secret.
FittedModel model_from_releases(Ledger& ledger, ModelKind kind, Seed seed);

}  // namespace topoforge
