#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

// When each task of a run was at work, for its report.

namespace quern {

// Microseconds since 1970, so that the times of several machines can be compared.
uint64_t microseconds_now();

struct TaskSpan {
  std::string name;
  uint64_t begin = 0;
  uint64_t end = 0;
  uint64_t bytes = 0;  // that it read
  uint64_t tasks = 1;  // it may stand for several in a row
};

// A stage, with all of its rounds.
struct StageLog {
  std::string name;
  std::vector<TaskSpan> spans;
  std::vector<uint64_t> partitions;  // the sizes of those that it read, in its largest reading
  uint64_t spilled_bytes = 0;
};

// What is added goes to the stage that was last entered. Thread-safe.
class Timeline {
 public:
  // One that is not kept ignores everything.
  explicit Timeline(bool is_kept) : is_kept_(is_kept) {}

  void enter(const std::string& stage);
  void add(TaskSpan span);
  void add_partitions(std::vector<uint64_t> sizes);
  void add_spilled(uint64_t bytes);

  // Those that had any task. For when all work is done.
  std::vector<StageLog> stages() const;

  // Times the tasks of one thread, each from the end of the one before.
  class Lane {
   public:
    explicit Lane(Timeline& timeline) : timeline_(timeline), last_end_(microseconds_now()) {}

    void end_task(const char* name, uint64_t bytes);
    void finish();

   private:
    Timeline& timeline_;
    uint64_t last_end_;
    uint64_t tasks_ = 0;
    std::vector<TaskSpan> spans_;
  };

 private:
  bool is_kept_;
  std::mutex mutex_;
  std::vector<StageLog> stages_;
  size_t current_ = 0;
};

}  // namespace quern
