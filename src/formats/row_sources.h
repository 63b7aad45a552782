#pragma once

#include <quern/rows.h>

#include "formats/column_names.h"
#include "formats/field_survey.h"
#include "formats/quote_survey.h"

// What stands behind Job::rows and Job::json_lines.

namespace quern {

// The source gets the carry that the reader needs.
detail::RowSource delimited_rows(Plan& plan, detail::TextSource source, RowSpec wanted,
                                 std::shared_ptr<QuoteSurvey> survey);

detail::RowSource json_rows(const TextInput& text, const std::vector<std::string>& fields,
                            std::shared_ptr<FieldSurvey> survey);

}  // namespace quern
