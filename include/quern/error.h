#pragma once

#include <stdexcept>

namespace quern {

// Ends a job with exit status 1. The message is shown as it is, so it should name the cause and,
// where there is one, the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A mistake on the command line: exit status 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

// The run was asked to stop; see Options::stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("the job was cancelled") {}
};

}  // namespace quern
