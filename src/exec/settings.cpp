#include "exec/settings.h"

#include "base/fail.h"
#include "base/units.h"
#include "codecs/transcode.h"
#include "os/subprocess.h"
#include "output/result_folder.h"

namespace quern {

void Settings::complete() {
  if (threads > kMostThreads) fail<UsageError>("a run has at most {} threads", kMostThreads);
  if (parts > kMostParts) fail<UsageError>("a result has at most {} parts", kMostParts);
  if (memory > 0 && memory < kLeastMemory)
    fail<UsageError>("the memory is counted in bytes, and must be {} or more", kLeastMemory);
  if (format == Format::sqlite && (output.empty() || is_remote(output))) {
    fail<UsageError>("--format sqlite needs -o with the name of a file on this machine");
  }
  if (!encoding.empty()) encoding = canonical_encoding(encoding);
  if (temp_folder.empty()) temp_folder = environment_variable("TMPDIR");
  if (temp_folder.empty()) temp_folder = "/var/tmp";  // /tmp is often in memory
}

}  // namespace quern
