#pragma once

#include "model/file/json_member.hpp"
#include "topoforge/model.hpp"

namespace topoforge {

/// The `attributes` section of a model file.
Json attributes_json(const Model& model);

/// Needs to know whether the model is directed, and passes over attributes that are not learned.
void read_attributes(const Member& section, Model& model);

}  // namespace topoforge
