#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "topoforge/error.hpp"
#include "topoforge/types.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace topoforge::app {

/// The whole number in `text`, which must lie in the range. Throws a UsageError otherwise.
std::uint64_t number_in(const std::string& text, std::uint64_t least, std::uint64_t most);

/// The names, as `a|b|c`.
std::string alternatives(const std::vector<std::string_view>& names);

/// The one of `names` that `text` is. Throws a UsageError if there is none.
std::string_view choice_in(std::string_view text, const std::vector<std::string_view>& names);

template <class Enum, std::size_t Size>
std::vector<std::string_view> names_in(const Names<Enum, Size>& values) {
  std::vector<std::string_view> names;
  for (const auto& entry : values) names.push_back(entry.name);
  return names;
}

template <class Enum, std::size_t Size>
std::string alternatives(const Names<Enum, Size>& values) {
  return alternatives(names_in(values));
}

template <class Enum, std::size_t Size>
Enum choice_in(std::string_view text, const Names<Enum, Size>& values) {
  return *value_named(values, choice_in(text, names_in(values)));
}

/// A tool's options. CLI11 splits the arguments, and all values are converted here, because its
/// own conversions turn -1 into a huge unsigned number and read 010 as octal.
class CommandLine {
 public:
  CommandLine(const std::string& name, const std::string& summary, const std::string& examples);
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;
  ~CommandLine();

  /// The heading under which the options that follow are listed in the help.
  void section(const std::string& heading) { section_ = heading; }

  void flag(const std::string& names, const std::string& help, const std::function<void()>& set);
  /// `set` may throw a UsageError, which is given the option's name.
  void option(const std::string& names, const std::string& value_name, const std::string& help,
              const std::function<void(const std::string&)>& set);
  /// The same for an option that may be given again and again.
  void repeated_option(const std::string& names, const std::string& value_name,
                       const std::string& help, const std::function<void(const std::string&)>& add);
  void path(const std::string& names, const std::string& value_name, const std::string& help,
            std::string& target);
  void positional(const std::string& name, const std::string& help, std::string& target);
  void positional(const std::string& name, const std::string& help,
                  std::vector<std::string>& target);

  void real(const std::string& names, const std::string& help, double& target, double least,
            double most);

  template <class Integer>
  void number(const std::string& names, const std::string& help, Integer& target,
              std::uint64_t least, std::uint64_t most) {
    option(names, "N", help, [&target, least, most](const std::string& text) {
      target = static_cast<Integer>(number_in(text, least, most));
    });
  }

  template <class Target, class Enum, std::size_t Size>
  void choice(const std::string& names, const std::string& help, Target& target,
              const Names<Enum, Size>& values) {
    option(names, alternatives(values), help,
           [&target, &values](const std::string& text) { target = choice_in(text, values); });
  }

  /// Makes it an error to give `name` together with any of `others`.
  void excludes(const std::string& name, const std::vector<std::string>& others);
  /// Throws a UsageError if any of `names` was given, since `mode` would ignore it.
  void refuse_with(const std::string& mode, const std::vector<std::string>& names) const;
  [[nodiscard]] bool was_given(const std::string& name) const;
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string help() const;

  /// Returns the text that --help or --version asked for, or else nothing. Throws a UsageError.
  std::string parse(int argc, const char* const* argv);

 private:
  [[nodiscard]] std::string manual() const;

  std::unique_ptr<CLI::App> parser_;
  std::string examples_;
  std::string section_ = "Options";
  std::vector<std::pair<std::string, std::string>> exclusions_;
};

}  // namespace topoforge::app
