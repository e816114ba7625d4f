#include "common/messages.hpp"

#include <spdlog/fmt/fmt.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <mutex>

namespace topoforge::app {
namespace {

struct Console {
  spdlog::logger log{"", std::make_shared<spdlog::sinks::stderr_sink_st>()};
  std::mutex mutex;
  bool shows_progress = false;

  void clear_progress() {
    if (std::exchange(shows_progress, false)) std::fputs("\r\x1b[K", stderr);
  }
};

Console& console() {
  static Console instance;
  return instance;
}

void write(spdlog::level::level_enum level, const std::string& text) {
  const std::scoped_lock lock(console().mutex);
  if (console().log.should_log(level)) console().clear_progress();
  console().log.log(level, spdlog::string_view_t(text));
}

}  // namespace

void start_messages(const std::string& tool) {
  console().log.set_pattern(tool + ": %v");
}

void set_verbosity(Verbosity verbosity) {
  console().log.set_level(verbosity == Verbosity::quiet     ? spdlog::level::err
                          : verbosity == Verbosity::verbose ? spdlog::level::debug
                                                            : spdlog::level::info);
}

void say_error(const std::string& text) {
  write(spdlog::level::err, "error: " + text);
}

void say_warning(const std::string& text) {
  write(spdlog::level::warn, "warning: " + text);
}

void say(const std::string& text) {
  write(spdlog::level::info, text);
}

void say_detail(const std::string& text) {
  write(spdlog::level::debug, text);
}

Progress progress_line(const std::string& activity) {
  if (isatty(STDERR_FILENO) == 0 || !console().log.should_log(spdlog::level::info)) return {};
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds interval(100);
  const auto next_update = std::make_shared<Clock::time_point>(Clock::now() + interval);
  return [=](std::size_t done, std::size_t total) {
    const std::scoped_lock lock(console().mutex);
    if (done >= total) return console().clear_progress();
    if (Clock::now() < *next_update) return;
    *next_update = Clock::now() + interval;
    console().shows_progress = true;
    std::fputs(fmt::format("\r\x1b[K{} {}%", activity, 100 * done / total).c_str(), stderr);
  };
}

void clear_progress_line() {
  const std::scoped_lock lock(console().mutex);
  console().clear_progress();
}

}  // namespace topoforge::app
