#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/draw/html.hpp"
#include "report/record.hpp"
#include "topoforge/compare.hpp"
#include "topoforge/io.hpp"
#include "topoforge/metrics.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {

Record comparison_record(const std::string& reference, const Ensemble& ensemble);

/// The layout of the paper's Table I, with the errors under each ensemble's row, in parts that are
/// narrow enough for a terminal.
std::vector<Rows> figure_rows(const std::vector<Ensemble>& ensembles);
Rows summary_rows(const std::vector<Ensemble>& ensembles);

/// Both as text.
std::string comparison_table(const std::vector<Ensemble>& ensembles);

/// Both as a self-contained HTML page, with the distributions drawn. `title` names the original.
std::string comparison_page(const std::string& title, const Reference& reference,
                            const std::vector<Ensemble>& ensembles);

}  // namespace topoforge
