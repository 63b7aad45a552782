#pragma once

#include <map>
#include <memory>

#include "hadoop/streaming/keys/pairs.h"
#include "shuffle/shuffle.h"

namespace quern::streaming {

// A sum for each distinct item. Many items go through a shuffle, so that any number of them fit in
// half of a worker's sorting memory.
class Tally {
 public:
  explicit Tally(Workspace& workspace);
  Tally(const Tally&) = delete;
  ~Tally();

  void add(Str item, int64_t amount);

  // Gives each item with its sum, in byte order. This ends the tally.
  void visit(std::function_ref<void(Str, int64_t)> visitor);

 private:
  struct Overflow;

  void move_to_overflow();

  Workspace& workspace_;
  std::map<std::string, int64_t, std::less<>> recent_;
  size_t recent_bytes_ = 0;
  std::unique_ptr<Overflow> overflow_;
};

}  // namespace quern::streaming
