#pragma once

#include <mutex>
#include <tuple>
#include <vector>

#include "tables/survey.h"

namespace quern {

// What some rows of JSON say about their fields. Only needed while a required one is missing.
struct FieldNotes {
  void add(Str name);
  void merge(const FieldNotes& other);

  std::vector<std::string> missing;
  std::vector<std::string> names;  // sorted; only the first thousand, since keys may be data
  bool has_rows = false;
};

// Finds a required field that no row has.
class FieldSurvey final : public Survey {
 public:
  // `source` names the input in the message.
  FieldSurvey(std::string source, std::vector<std::string> required)
      : source_(std::move(source)), notes_{std::move(required)} {}

  // What all readers have noted so far.
  FieldNotes notes() const;
  void add(const FieldNotes& notes);

  std::string save() const override;
  void merge(Str saved) override;
  void check() const override;

 private:
  std::string source_;
  mutable std::mutex mutex_;
  FieldNotes notes_;
};

}  // namespace quern
