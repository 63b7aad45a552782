#pragma once

#include <quern/error.h>

#include <cerrno>
#include <format>
#include <system_error>
#include <utility>

namespace quern {

// Throws an Error, or the given subclass of it, with a formatted message.
template <typename Kind = Error, typename... Args>
[[noreturn]] void fail(std::format_string<Args...> message, Args&&... args) {
  throw Kind(std::format(message, std::forward<Args>(args)...));
}

// The machine has failed, not the job or its input.
class SystemError : public Error {
 public:
  using Error::Error;
};

// Ends work that nobody waits for any more. It is no failure, and has no message.
class Interruption : public std::exception {};

// For a failed system call: the message is followed by what errno says.
template <typename... Args>
[[noreturn]] void fail_errno(std::format_string<Args...> message, Args&&... args) {
  const std::string cause = std::generic_category().message(errno);
  fail<SystemError>("{}: {}", std::format(message, std::forward<Args>(args)...), cause);
}

}  // namespace quern
