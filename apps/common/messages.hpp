#pragma once

#include <string>

#include "base/progress.hpp"

// Everything here goes to standard error, and may be called from any thread.

namespace topoforge::app {

enum class Verbosity { quiet, normal, verbose };

void start_messages(const std::string& tool);
void set_verbosity(Verbosity verbosity);

/// Shown even with -q.
void say_error(const std::string& text);
void say_warning(const std::string& text);
void say(const std::string& text);
/// Shown only with -v.
void say_detail(const std::string& text);

/// A line that rewrites itself. It is empty unless standard error is a terminal.
Progress progress_line(const std::string& activity);
void clear_progress_line();

}  // namespace topoforge::app
