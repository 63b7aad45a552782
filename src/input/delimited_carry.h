#pragma once

#include <quern/rows.h>

#include "tables/column_names.h"
#include "tables/quote_survey.h"

// What stands behind Job::rows.

namespace quern {

// The source gets the carry that the reader needs.
detail::RowSource delimited_rows(Plan& plan, detail::TextSource source, RowSpec wanted,
                                 std::shared_ptr<QuoteSurvey> survey);

}  // namespace quern
