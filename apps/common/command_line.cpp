#include "common/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "common/manual_page.hpp"

namespace topoforge::app {
namespace {

using Setter = std::function<void(const std::string&)>;

/// `set`, with the option's name added to any UsageError.
Setter naming_option(const std::string& names, const Setter& set) {
  return [set, name = names.substr(names.rfind(',') + 1)](const std::string& text) {
    try {
      set(text);
    } catch (const UsageError& error) {
      throw UsageError(name + ": " + error.what());
    }
  };
}

}  // namespace

std::string alternatives(const std::vector<std::string_view>& names) {
  return fmt::to_string(fmt::join(names, "|"));
}

std::string_view choice_in(std::string_view text, const std::vector<std::string_view>& names) {
  const auto name = std::ranges::find(names, text);
  if (name == names.end())
    throw UsageError(excerpt(text) + " is not one of " + alternatives(names));
  return *name;
}

std::uint64_t number_in(const std::string& text, std::uint64_t least, std::uint64_t most) {
  const auto number = parse_unsigned(text);
  if (number && *number >= least && *number <= most) return *number;
  throw UsageError(
      fmt::format("{} is not a whole number from {} to {}", excerpt(text), least, most));
}

CommandLine::CommandLine(const std::string& name, const std::string& summary,
                         const std::string& examples)
    : parser_(std::make_unique<CLI::App>(summary, name)), examples_(examples) {
  parser_->add_flag("--manual-page")->group("");  // Hidden; the build makes man pages with it.
  parser_->footer("Examples:\n" + examples);
  parser_->set_version_flag("--version", name + " (topoforge) " TOPOFORGE_VERSION);
  parser_->get_formatter()->column_width(30);
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& names, const std::string& help,
                       const std::function<void()>& set) {
  parser_->add_flag_callback(names, set, help)->group(section_);
}

void CommandLine::option(const std::string& names, const std::string& value_name,
                         const std::string& help,
                         const std::function<void(const std::string&)>& set) {
  parser_->add_option_function<std::string>(names, naming_option(names, set), help)
      ->type_name(value_name)
      ->group(section_);
}

void CommandLine::repeated_option(const std::string& names, const std::string& value_name,
                                  const std::string& help,
                                  const std::function<void(const std::string&)>& add) {
  const auto add_each = [add_one =
                             naming_option(names, add)](const std::vector<std::string>& texts) {
    std::ranges::for_each(texts, add_one);
  };
  parser_->add_option_function<std::vector<std::string>>(names, add_each, help)
      ->allow_extra_args(false)
      ->type_name(value_name)
      ->group(section_);
}

void CommandLine::real(const std::string& names, const std::string& help, double& target,
                       double least, double most) {
  option(names, "X", help, [&target, least, most](const std::string& text) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, target);
    if (error == std::errc{} && stop == end && target >= least && target <= most) return;
    throw UsageError(fmt::format("{} is not a number from {} to {}", excerpt(text), least, most));
  });
}

void CommandLine::path(const std::string& names, const std::string& value_name,
                       const std::string& help, std::string& target) {
  option(names, value_name, help, [&target](const std::string& text) {
    if (text.empty()) throw UsageError("the path is empty");
    target = text;
  });
}

void CommandLine::positional(const std::string& name, const std::string& help,
                             std::string& target) {
  parser_->add_option(name, target, help)->type_name("");
}

void CommandLine::positional(const std::string& name, const std::string& help,
                             std::vector<std::string>& target) {
  parser_->add_option(name, target, help)->type_name("");
}

void CommandLine::excludes(const std::string& name, const std::vector<std::string>& others) {
  for (const std::string& other : others) exclusions_.emplace_back(name, other);
}

void CommandLine::refuse_with(const std::string& mode,
                              const std::vector<std::string>& names) const {
  for (const std::string& name : names) {
    if (was_given(name)) throw UsageError(fmt::format("{} has no effect with {}", name, mode));
  }
}

bool CommandLine::was_given(const std::string& name) const {
  return parser_->count(name) > 0;
}

std::string CommandLine::name() const {
  return parser_->get_name();
}

std::string CommandLine::help() const {
  return parser_->help();
}

std::string CommandLine::manual() const {
  std::vector<ManualEntry> entries;
  for (const CLI::Option* option : std::as_const(*parser_).get_options()) {
    if (option->get_group().empty()) continue;
    entries.push_back(
        {option->get_positional() ? "" : option->get_group(), option->get_name(false, true),
         option->get_expected_max() > 0 ? option->get_type_name() : "", option->get_description()});
  }
  return manual_page(name(), parser_->get_description(), entries, examples_);
}

std::string CommandLine::parse(int argc, const char* const* argv) {
  try {
    parser_->parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return help();
  } catch (const CLI::CallForVersion& version) {
    return std::string(version.what()) + "\n";
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  if (was_given("--manual-page")) return manual();
  for (const auto& [name, other] : exclusions_) {
    if (was_given(name) && was_given(other)) {
      throw UsageError(fmt::format("{} and {} do not go together", name, other));
    }
  }
  return {};
}

}  // namespace topoforge::app
