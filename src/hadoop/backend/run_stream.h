#pragma once

#include <functional>
#include <optional>
#include <span>

#include "shuffle/run.h"
#include "storage/byte_stream.h"

// Runs as a stream of bytes, which is how they are both stored and shuffled.

namespace quern {

struct TaggedRun {
  size_t input;  // which of a reader's inputs it belongs to
  Run run;
};

// `blocks` are some of the run's.
void write_run(const TaggedRun& tagged, std::span<const Block> blocks,
               std::function_ref<void(Str)> write);

// Nothing at the end of the stream.
std::optional<TaggedRun> read_run(ByteStream& stream);

}  // namespace quern
