#include "plan/destination.h"

#include <unistd.h>

namespace quern {

Destination::Destination(const Plan& plan, const Settings& settings) {
  if (settings.format == Format::sqlite) {
    table_.emplace(settings, plan.output.value().table);
  } else if (settings.output.empty()) {
    file_ = File::duplicate(STDOUT_FILENO, "standard output");
  } else {
    refuse_remote(settings.output);
    folder_.emplace(settings.output, settings.overwrite);
  }
}

bool Destination::may_reach_terminal() const {
  if (!file_ || folder_) return false;
  return isatty(file_->descriptor()) != 0 || S_ISFIFO(file_->status().st_mode);
}

void Destination::finish_file() {
  if (!file_) return;
  if (folder_) file_->sync();
  file_->close();
}

void Destination::write(size_t part, Str text) {
  for (; folder_ && parts_begun_ <= part; ++parts_begun_) {
    finish_file();
    file_ = folder_->create_part();
  }
  if (file_) file_->write(text);
  if (table_) table_->write(text);
}

void Destination::commit(size_t parts) {
  write(parts - 1, "");
  if (table_) table_->commit();
  finish_file();
  if (folder_) folder_->commit();
}

}  // namespace quern
