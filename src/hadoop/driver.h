#pragma once

#include <string>

#include "cluster/hadoop.h"
#include "hadoop/channel.h"
#include "io/fatal_signals.h"

namespace quern {

// The Java process that is Hadoop's client for one run. When this object goes, or this process ends
// in any way, it kills the running job and removes the scratch folders.
class Driver {
 public:
  Driver(const Hadoop& hadoop, const std::string& temp_folder);
  Driver(const Driver&) = delete;
  ~Driver();

  Channel& channel() { return channel_; }

  // A private folder that will be removed. Returns its full path.
  std::string make_scratch(const std::string& path);

  // For when the channel has closed: throws an Error with the end of what the process printed.
  [[noreturn]] void fail_with_log();

 private:
  File log_;
  Subprocess process_;
  Channel channel_;
  OnFatalSignal wait_for_clean_up_;
};

}  // namespace quern
