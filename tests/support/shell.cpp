#include "support/shell.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace topoforge::test {

namespace fs = std::filesystem;

Shell::Shell() {
  std::string pattern = fs::temp_directory_path() / "topoforge-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  folder_ = pattern;
  fs::create_directory(folder_ / "work");
}

Shell::~Shell() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

Outcome Shell::run(const std::string& script) const {
  write("../script", "set -eo pipefail\nPATH='" TOPOFORGE_BIN "':$PATH DATA='" TOPOFORGE_ROOT
                     "/data'\n" +
                         script);
  const std::string command = "cd '" + path("") + "' && bash ../script </dev/null >../out 2>../err";
  const int status = std::system(command.c_str());
  // As a shell reports it, since a script that is killed must not pass for one that succeeded.
  const int code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  return {code, read("../out"), read("../err")};
}

std::string Shell::output_of(const std::string& script) const {
  const Outcome outcome = run(script);
  if (outcome.status != 0) throw std::runtime_error(script + "\nfailed: " + outcome.err);
  return outcome.out;
}

void Shell::write(const std::string& name, const std::string& content) const {
  std::ofstream(path(name), std::ios::binary) << content;
}

std::string Shell::read(const std::string& name) const {
  const std::ifstream file(path(name), std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + name);
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

std::vector<std::string> Shell::files() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(path("")))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

}  // namespace topoforge::test
