#pragma once

#include <map>
#include <mutex>

#include "tables/survey.h"

namespace quern {

// Finds the files in which two stray quotes may have made one row of many. A quoted line end is in
// doubt if the lines around it are whole rows without quotes too. That happens by chance in any
// large file of quoted text, so one quoted line end that is not in doubt clears its file.
class QuoteSurvey final : public Survey {
 public:
  // `location` is "file:line".
  void doubt(Document document, std::string location);
  void clear(Document document);
  bool is_cleared(Document document) const;

  std::string save() const override;
  void merge(Str saved) override;
  void check() const override;

 private:
  mutable std::mutex mutex_;
  std::map<uint32_t, std::string> first_doubts_;  // by document; empty if it is cleared
};

}  // namespace quern
