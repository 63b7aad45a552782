// The cold ends of checks that the public headers make.

#include <quern/detail/checked.h>
#include <quern/rows.h>
#include <quern/values.h>

#include <format>
#include <stdexcept>

namespace quern::detail {

// These are no Errors, so that the record's place is added; see user_errors.h.

void fail_out_of_range(const std::string& number, size_t bits, bool is_signed) {
  throw std::range_error(
      std::format("{} does not fit {} integer of {} bit{}; use a type that holds it", number,
                  is_signed ? "a signed" : "an unsigned", bits, bits == 1 ? "" : "s"));
}

void fail_no_such_field(size_t field, size_t fields) {
  throw std::out_of_range(std::format(
      "there is no row[{}]: the fields that the job asked for count from 0, and there are {}",
      field, fields));
}

void fail_second_walk() {
  throw std::logic_error(
      "the values of a key can be walked only once; keep what you need of them in a variable");
}

void fail_no_value() { throw std::out_of_range("there is no value to read; ask empty() first"); }

}  // namespace quern::detail
