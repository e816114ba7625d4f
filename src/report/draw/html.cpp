#include "report/draw/html.hpp"

#include <fmt/format.h>

#include "io/stream/markup.hpp"

namespace topoforge {
namespace {

constexpr std::string_view style = R"(
body { font: 15px/1.45 sans-serif; color: #222; background: white; max-width: 1280px; margin: 2em auto; padding: 0 1em }
h1 { font-size: 1.5em; overflow-wrap: anywhere }
h2 { font-size: 1.15em; margin-top: 1.6em }
svg { max-width: 100%; height: auto }
.table { overflow-x: auto; margin: 1em 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
td, th { padding: .2em 1.4em .2em 0; text-align: left; border-top: 1px solid #e4e4e8 }
th { border-top: none }
.detail td { border-top: none; color: #666; font-size: .87em; padding-top: 0 }
.drawings { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1em }
figure { margin: 0; min-width: 0; overflow-wrap: anywhere }
.key { display: inline-block; margin-right: 1.5em }
.key svg { vertical-align: middle; margin-right: .4em }
)";

}  // namespace

std::string html_table(const Rows& rows) {
  std::string markup = "<div class=\"table\"><table>\n";
  for (const auto& row : rows) {
    markup += row.front().starts_with(' ') ? "<tr class=\"detail\">" : "<tr>";
    for (const std::string& cell : row) {
      markup += fmt::format("<{0}>{1}</{0}>", &row == rows.data() ? "th" : "td",
                            cell == "null" ? "–" : escaped(cell));
    }
    markup += "</tr>\n";
  }
  return markup + "</table></div>\n";
}

std::string html_page(std::string_view title, std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
{2}</body>
</html>
)",
                     escaped(title), style, body);
}

}  // namespace topoforge
