#pragma once

#include <string>
#include <vector>

#include "report/draw/html.hpp"
#include "report/record.hpp"
#include "topoforge/compare.hpp"

namespace topoforge {

Record comparison_record(const std::string& reference, const Ensemble& ensemble);

/// The layout of the paper's Table I, with the errors under each ensemble's row, in parts that are
/// narrow enough for a terminal.
std::vector<Rows> figure_rows(const std::vector<Ensemble>& ensembles);
Rows summary_rows(const std::vector<Ensemble>& ensembles);

/// Both as text, followed by the verdicts.
std::string comparison_table(const std::vector<Ensemble>& ensembles);

}  // namespace topoforge
