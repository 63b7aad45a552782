#pragma once

namespace quern {

// `quern streaming`. argv[0] is the command's name. Returns the exit status that Hadoop would.
int streaming_command(int argc, char** argv);

}  // namespace quern
