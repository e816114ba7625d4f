#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace topoforge {

/// A table of plain text, whose first row holds the headings.
using Rows = std::vector<std::vector<std::string>>;

/// The cells are escaped. A row whose first cell starts with a blank is set in small type, as a
/// detail of the row above.
std::string html_table(const Rows& rows);

/// A page that needs no other file. The title is escaped, and the body is markup.
std::string html_page(std::string_view title, std::string_view body);

}  // namespace topoforge
