#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace topoforge::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// A scratch folder in which to run the real executables. $DATA is the project's data folder.
class Shell {
 public:
  Shell();
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell();

  /// Runs a bash script that stops at the first failure, also one inside a pipe.
  [[nodiscard]] Outcome run(const std::string& script) const;
  /// The output of a script that must succeed.
  std::string output_of(const std::string& script) const;  // NOLINT(modernize-use-nodiscard)

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ / "work" / name; }
  void write(const std::string& name, const std::string& content) const;
  /// Throws if there is no such file, so that two missing files do not compare as equal.
  [[nodiscard]] std::string read(const std::string& name) const;
  /// The names in the folder, hidden ones too, sorted.
  [[nodiscard]] std::vector<std::string> files() const;

 private:
  std::filesystem::path folder_;
};

}  // namespace topoforge::test
