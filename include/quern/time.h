#pragma once

#include <quern/types.h>

#include <optional>
#include <string>

namespace quern {

struct Date;
struct Timestamp;

namespace detail {
// False for text of another form. An optional that a call returns is slow to unpack.
bool read_time(Str text, Date& date);
bool read_time(Str text, Timestamp& timestamp);
}  // namespace detail

// A day of the Gregorian calendar.
struct Date {
  int32_t days = 0;  // since 1970-01-01

  // Reads 2027-01-05, 2027/1/5, 20270105, 5.1.2027, 5 Jan 2027 and January 5, 2027. Nothing for a
  // form such as 1/5/2027, where the day and the month could be either.
  static std::optional<Date> parse(Str text) {
    Date date;
    if (!detail::read_time(text, date)) return std::nullopt;
    return date;
  }

  std::string to_string() const;  // 2027-01-05

  auto operator<=>(const Date&) const = default;
};

// An instant, to the microsecond.
struct Timestamp {
  static constexpr int64_t kMicrosecondsInSecond = 1'000'000;

  int64_t microseconds = 0;  // since 1970-01-01T00:00:00Z

  // Reads a Date, then any time of day, then any offset from UTC: 2027-01-05T19:31:21.5+01:00,
  // 5 Jan 2027 7:31 pm, or a web server's 05/Jan/2027:19:31:21 +0100. Without an offset it is UTC.
  static std::optional<Timestamp> parse(Str text) {
    Timestamp timestamp;
    if (!detail::read_time(text, timestamp)) return std::nullopt;
    return timestamp;
  }

  // These three are in UTC.
  Date date() const;
  int hour() const;
  std::string to_string() const;  // 2027-01-05T18:31:21.5Z

  double seconds_since(Timestamp earlier) const {
    return static_cast<double>(microseconds - earlier.microseconds) / kMicrosecondsInSecond;
  }

  auto operator<=>(const Timestamp&) const = default;
};

}  // namespace quern
