#pragma once

#include <string>

#include "exec/settings.h"
#include "hadoop/backend/channel.h"
#include "hadoop/cluster/hadoop.h"
#include "os/fatal_signals.h"

namespace quern {

// If `hadoop jar` has started this program, the folder that it was unpacked into.
inline std::string client_bundle() { return environment_variable("QUERN_CLIENT_BUNDLE"); }

// The Java process that is Hadoop's client for one run. When this object goes, or this process ends
// in any way, it kills the running job and removes the scratch folders.
class Driver {
 public:
  // Starts one, unless one has started this program.
  explicit Driver(const Settings& settings);
  Driver(const Driver&) = delete;
  ~Driver();

  Channel& channel() { return channel_.value(); }
  // Which Hadoop it is, for the user.
  const std::string& description() const { return description_; }

  // A private folder that will be removed. Returns its full path.
  std::string make_scratch(const std::string& path);

  // For when the channel has closed: throws an Error with the end of what the process printed.
  [[noreturn]] void fail_with_log();

 private:
  struct Child;

  std::string description_ = "Hadoop";
  std::unique_ptr<Child> child_;
  std::optional<File> from_parent_;
  std::optional<File> to_parent_;
  std::optional<Channel> channel_;
};

}  // namespace quern
