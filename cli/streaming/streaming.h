#pragma once

#include <quern/error.h>

#include "app/command_line.h"
#include "hadoop/streaming/config/arguments.h"

namespace quern::streaming {

// What Hadoop refuses when a job is submitted: an input that is missing, or an output that is not.
class Refusal : public Error {
 public:
  using Error::Error;
};

// Runs the job on this machine. `own` holds quern's own options.
void run_locally(const Arguments& arguments, const CommandLine& own);

// Runs Hadoop's streaming jar, and returns its exit status. Unless a report is wanted, the jar
// replaces this process.
int run_on_hadoop(const Arguments& arguments, const CommandLine& own);

}  // namespace quern::streaming
