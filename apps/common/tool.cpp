#include "common/tool.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <limits>
#include <random>
#include <thread>

#include "base/parallel.hpp"
#include "base/sort.hpp"
#include "common/distinct_files.hpp"
#include "common/suffixes.hpp"
#include "topoforge/output.hpp"

namespace topoforge::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_threads = 1024;

/// Lets a thread take the signals that end a process, so that unfinished files are removed first.
void handle_signals() {
  // These two then show as failed writes, whose exceptions remove the unfinished files.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited {};
    sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaddset(&signals, number);  // nohup ignores one.
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals] {
    int number = 0;
    sigwait(&signals, &number);
    abandon_outputs();
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::raise(number);
  }).detach();
}

/// A file that is opened takes the lowest free descriptor, so with standard error closed it would
/// get the messages. The stand-ins for input and output fail on use, as closed descriptors do.
void fill_closed_descriptors() {
  const auto fill = [](int number, const char* device, int access) {
    if (fcntl(number, F_GETFD) < 0 && open(device, access) != number) throw system_failure(device);
  };
  fill(STDIN_FILENO, "/dev/null", O_WRONLY);
  fill(STDOUT_FILENO, "/dev/full", O_RDONLY);
  fill(STDERR_FILENO, "/dev/null", O_WRONLY);
}

}  // namespace

void Tool::add_common_options() {
  section("All tools");
  path("-o,--output", "FILE", "Write here, whole or not at all, instead of to standard output",
       output);
  option("--seed", "N", "One seed gives the same bytes at any thread count",
         [&](const std::string& text) {
           seed_ = number_in(text, 0, std::numeric_limits<Seed>::max());
         });
  number("--threads", "Default: the cores that this process may use", threads_, 1, most_threads);
  flag("-q,--quiet", "Print only errors", [] { set_verbosity(Verbosity::quiet); });
  flag("-v,--verbose", "Print more of what is done", [] { set_verbosity(Verbosity::verbose); });
  excludes("--quiet", {"--verbose"});
}

void Tool::input_file(const std::string& name, const std::string& value_name,
                      const std::string& help, std::string& target) {
  path(name, value_name, help, target);
  input_paths_.push_back(&target);
}

void Tool::output_file(const std::string& name, const std::vector<std::string>& suffixes,
                       const std::string& help, std::string& target) {
  option(name, "FILE." + suffixes.front(), help, [&target, suffixes](const std::string& text) {
    if (text.empty()) throw UsageError("the path is empty");
    require_suffix(text, suffixes);
    target = text;
  });
  output_paths_.push_back(&target);
}

void Tool::check_files(std::vector<std::string> inputs) {
  std::vector<std::string> outputs;
  for (const std::string* path : input_paths_) inputs.push_back(*path);
  for (const std::string* path : output_paths_) outputs.push_back(*path);
  std::erase(inputs, "");
  std::erase(outputs, "");
  for (const std::string& path : outputs) refuse_archive_suffix(path);
  check_distinct(inputs, outputs);
  for (const std::string& path : inputs) permissions_.limit_to(path);
}

std::unique_ptr<Output> Tool::open_output(const std::string& path,
                                          std::optional<Compression> compression) const {
  return path.empty() ? nullptr : std::make_unique<Output>(path, compression, permissions_);
}

int Tool::run(int argc, const char* const* argv, const std::function<int()>& body) {
  start_messages(name());
  try {
    fill_closed_descriptors();
    handle_signals();
    add_common_options();
    if (const std::string answer = parse(argc, argv); !answer.empty()) {
      Output("-").write(answer);
      return exit_success;
    }
    int status = exit_success;
    run_with_threads(threads_, [&] { status = body(); });
    clear_progress_line();
    return status;
  } catch (const UsageError& error) {
    say_error(fmt::format("{} (see {} --help)", error.what(), name()));
    return exit_bad_usage;
  } catch (const BrokenPipe&) {
    // Ends as other Unix tools do, without a message and with the signal in the status.
    clear_progress_line();
    std::signal(SIGPIPE, SIG_DFL);
    std::raise(SIGPIPE);
  } catch (const std::bad_alloc&) {
    say_error("out of memory");
  } catch (const std::exception& error) {
    say_error(error.what());
  }
  return exit_bad_data;
}

std::string Tool::input_path(const std::string& given) const {
  if (!given.empty()) return given;
  if (isatty(STDIN_FILENO) == 0) return "-";
  std::fputs(help().c_str(), stderr);
  throw UsageError("name an input, or pipe one in");
}

Seed Tool::generation_seed() const {
  if (seed_) return *seed_;
  std::random_device device;
  return pack_key(device(), device()) >> 11;  // 53 bits, which awk and JavaScript hold exactly.
}

std::string file_title(const std::string& path) {
  const fs::path name = input_name(path);
  return name.has_filename() ? name.filename() : name.parent_path().filename();
}

}  // namespace topoforge::app
