// Errors that end a file or the run. Each becomes one line on standard error.
#pragma once

#include <cerrno>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

#include "whom/core/status.hpp"

namespace cli {

class CommandError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  CommandError(const std::string& file, std::size_t line, const std::string& cause)
      : std::runtime_error(file + ":" + std::to_string(line) + ": " + cause) {}
};

/// The command line is invalid.
class UsageError : public CommandError {
 public:
  using CommandError::CommandError;
};

/// Throws the cause that `errno` holds.
[[noreturn]] inline void throw_system_error(const std::string& subject) {
  const int cause = errno;
  throw CommandError(subject + ": " + std::generic_category().message(cause));
}

inline void check_status(whom::Status status, const std::string& subject) {
  if (status != whom::Status::ok) throw CommandError(subject + ": " + whom::describe(status));
}

/// A user's value, short enough for a message.
inline std::string quote_value(std::string_view value) {
  constexpr std::size_t max_size = 40;
  std::string text = "'";
  for (const char byte : value.substr(0, max_size)) text += byte == '\0' ? ' ' : byte;
  return text + (value.size() > max_size ? "...'" : "'");
}

}  // namespace cli
