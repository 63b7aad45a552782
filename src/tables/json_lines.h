#pragma once

#include <quern/rows.h>

#include "tables/field_survey.h"

namespace quern {

std::unique_ptr<detail::RowScanner> make_json_scanner(const std::vector<std::string>& fields,
                                                      std::shared_ptr<FieldSurvey> survey);

}  // namespace quern
