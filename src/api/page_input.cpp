#include <quern/job.h>

#include "formats/page_files.h"
#include "plan/plan.h"

namespace quern {

PageInput Job::pages(const std::vector<std::string>& paths) { return text(paths).as_pages(); }

bool TextInput::has_web_archive() const {
  const auto documents = plan_->documents.begin();
  return std::any_of(documents + source_.first_document, documents + source_.end_document,
                     [](const InputFile& file) { return is_web_archive(file.path); });
}

PageInput TextInput::as_pages() const {
  detail::TextSource source = source_;
  source.pages = {.read = plan_->counters["pages"],
                  .skipped = plan_->counters["skipped, not pages"]};
  return {*plan_, std::move(source)};
}

}  // namespace quern
