#include <quern/job.h>

#include "plan/plan.h"
#include "web/page_files.h"

namespace quern {

PageInput Job::pages(const std::vector<std::string>& paths) { return text(paths).as_pages(); }

bool TextInput::has_web_archive() const {
  for (uint32_t i = source_.first_document; i < source_.end_document; ++i) {
    if (is_web_archive(plan_->documents.file_name(i))) return true;
  }
  return false;
}

PageInput TextInput::as_pages() const {
  detail::TextSource source = source_;
  source.pages = {.read = plan_->counters["pages"],
                  .skipped = plan_->counters["skipped, not pages"]};
  return {*plan_, std::move(source)};
}

}  // namespace quern
