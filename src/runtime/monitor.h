#pragma once

#include "runtime/progress.h"
#include "runtime/timeline.h"

namespace quern {

// What a run tells of itself: while it goes, and for a report afterwards.
struct Monitor {
  Monitor(bool shows_progress, bool keeps_timeline)
      : progress(shows_progress), timeline(keeps_timeline) {}

  Progress progress;
  Timeline timeline;
};

}  // namespace quern
