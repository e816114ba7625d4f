#include "common/tool.hpp"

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
#include "topoforge/output.hpp"

namespace topoforge::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_threads = 1024;
/// Lets a thread take the signals that end a process, so that unfinished files are removed first.
void handle_signals() {
  // These two then show as write errors, which name the file.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited {};
    sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaddset(&signals, number);  // As under nohup.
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

bool is_same_file(const std::string& first, const std::string& second) {
  std::error_code error;
  if (fs::exists(first, error) && !fs::is_regular_file(first, error)) return false;
  return fs::weakly_canonical(fs::absolute(first), error) ==
             fs::weakly_canonical(fs::absolute(second), error) &&
         !error;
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
}

int Tool::run(int argc, const char* const* argv, const std::function<int()>& body) {
  start_messages(name());
  try {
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
  return pack_key(device(), device()) >> 11;  // Exact in the doubles of awk and JavaScript.
}

std::string file_title(const std::string& path) {
  const fs::path name = input_name(path);
  return name.has_filename() ? name.filename() : name.parent_path().filename();
}

std::unique_ptr<Output> optional_output(const std::string& path) {
  return path.empty() ? nullptr : std::make_unique<Output>(path);
}

void check_distinct(const std::vector<std::string>& inputs,
                    const std::vector<std::string>& outputs) {
  if (std::ranges::count(inputs, "-") > 1) throw UsageError("standard input can be read only once");
  if (std::ranges::count(outputs, "-") > 1)
    throw UsageError("only one output can go to standard output");
  const auto is_file = [](const std::string& path) { return !path.empty() && path != "-"; };
  std::vector<std::string> taken = inputs;
  for (const std::string& output : outputs) {
    const auto clashes = [&](const std::string& other) {
      return is_file(other) && is_same_file(output, other);
    };
    if (is_file(output) && std::ranges::any_of(taken, clashes)) {
      throw UsageError(output + " is also an input or another output, which would be lost");
    }
    taken.push_back(output);
  }
}

}  // namespace topoforge::app
