#pragma once

#include <optional>
#include <vector>

#include "io/file.h"
#include "io/result_folder.h"
#include "plan/row_format.h"

namespace quern {

// Where the text of a result goes: standard output, or the parts of a folder.
class Destination {
 public:
  // Refuses an output that is in the way, so make it before any work is done.
  explicit Destination(const Settings& settings);

  // The sizes of the partitions, in any unit, by which they are shared out among parts.
  void expect(const std::vector<uint64_t>& sizes);

  // Partitions come in order.
  void write(size_t partition, Str text);

  // Until this returns, a folder is not there.
  void commit();

 private:
  void move_to_part(size_t part);

  Framing framing_;
  size_t parts_;
  std::optional<ResultFolder> folder_;
  std::vector<size_t> part_of_;  // by partition
  std::optional<File> file_;
  size_t parts_begun_ = 0;
  bool has_rows_ = false;
};

// How many parts a result gets if the user has not said. `bytes` is the size of its records.
size_t default_parts(uint64_t bytes);

}  // namespace quern
