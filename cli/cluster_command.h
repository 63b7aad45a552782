#pragma once

namespace quern {

// `quern cluster ...` and `quern hadoop ...`; argv[0] is the subcommand's name. They return the
// exit status, throw Error or UsageError, or replace this process with the program that was asked
// for. Call them before any thread is started: only then can a process change its user namespace.
int cluster_command(int argc, char** argv);
int hadoop_command(int argc, char** argv);

}  // namespace quern
