#include "common/manual_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace topoforge::app {
namespace {

/// Escapes the text for roff. `\&` keeps a line that starts with a dot from being read as a
/// request.
std::string literal(std::string_view text) {
  std::string source = "\\&";
  for (const char byte : text) {
    if (byte == '-' || byte == '\\') source += '\\';
    source += byte;
    if (byte == '\n') source += "\\&";
    if (byte == '|') source += "\\:";  // A long list of choices may break here.
  }
  return source;
}

}  // namespace

std::string manual_page(const std::string& tool, const std::string& summary,
                        const std::vector<ManualEntry>& entries, const std::string& examples) {
  std::string arguments;
  std::string argument_help;
  std::vector<std::pair<std::string, std::string>> sections;
  for (const auto& [section, names, value, help] : entries) {
    const std::string item = fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", literal(names),
                                         literal(value), literal(help));
    if (section.empty()) {
      arguments += fmt::format(" [\\fI{}\\fR]", names);
      argument_help += item;
      continue;
    }
    auto place = std::ranges::find(sections, section, &decltype(sections)::value_type::first);
    if (place == sections.end()) place = sections.insert(place, {section, ""});
    place->second += item;
  }

  std::string page = fmt::format(".TH {0} 1 \"\" \"topoforge " TOPOFORGE_VERSION
                                 "\" \"topoforge manual\"\n.ad l\n.nh\n.SH NAME\n{0} \\- {1}\n"
                                 ".SH SYNOPSIS\n\\fB{0}\\fR [\\fIOPTIONS\\fR]{2}\n.SH OPTIONS\n{3}",
                                 tool, literal(printable(summary)), arguments, argument_help);
  for (const auto& [section, items] : sections) {
    if (section != "Options") page += ".SS " + section + "\n";
    page += items;
  }
  return page + ".SH EXAMPLES\n.nf\n" + literal(examples) + R"(
.fi
.SH EXIT STATUS
0 on success, 1 for bad data or failed input or output, and 2 for bad usage.
.SH SEE ALSO
)" TOPOFORGE_TOOLS ".\n.PP\nThe full manual is installed in share/doc/topoforge.\n";
}

}  // namespace topoforge::app
