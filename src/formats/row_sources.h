#pragma once

#include <quern/rows.h>

// What stands behind Job::rows and Job::json_lines.

namespace quern {

// The source gets the carry that the reader needs.
detail::RowSource delimited_rows(Plan& plan, detail::TextSource source, std::vector<Column> columns,
                                 ColumnOrder order);

detail::RowSource json_rows(const TextInput& text, const std::vector<std::string>& fields);

}  // namespace quern
