#include <quern/time.h>

#include <chrono>
#include <format>

#include "base/ascii.h"

namespace quern {
namespace {

namespace chrono = std::chrono;

using Instant = chrono::sys_time<chrono::microseconds>;

// Takes the parts of a date and a time off the front of a text.
class TimeReader {
 public:
  explicit TimeReader(Str text) : rest_(ascii::trimmed(text)) {}

  bool is_at_end() const { return rest_.empty(); }

  std::optional<chrono::sys_days> date() {
    const Part first = part();
    if (first.digits == 8) {
      return day_of(first.value / 10'000, first.value / 100 % 100, first.value % 100);
    }
    const Str gap = skip(kDateGaps);
    const Part second = part();
    skip(kDateGaps);
    const Part third = part();
    if (first.digits == 4 && third.is_day()) return day_of(first.value, second.value, third.value);
    if (third.digits != 4) return std::nullopt;
    if (first.is_month_name() && second.is_day()) {
      return day_of(third.value, first.value, second.value);
    }
    // Only those who put the day first write dots.
    if (first.is_day() && (second.is_month_name() || gap == ".")) {
      return day_of(third.value, second.value, first.value);
    }
    return std::nullopt;
  }

  std::optional<chrono::microseconds> time_of_day() {
    if (skip("Tt:, ").empty()) return std::nullopt;
    const Part hour = number();
    const Part minute = take(":") ? number() : Part();
    const Part second = take(":") ? number() : Part{0, 2};
    int microseconds = 0;
    if (take(".") || take(",")) {
      int scale = Timestamp::kMicrosecondsInSecond;
      for (const char digit : skip(kDigits)) microseconds += (digit - '0') * (scale /= 10);
    }
    skip(" ");
    const bool is_pm = take("pm");
    const bool has_twelve_hours = is_pm || take("am");
    if (!hour.is_day() || hour.value > (has_twelve_hours ? 12 : 23) || minute.digits != 2 ||
        minute.value > 59 || second.digits != 2 || second.value > 60) {
      return std::nullopt;
    }
    return chrono::hours(has_twelve_hours ? hour.value % 12 + (is_pm ? 12 : 0) : hour.value) +
           chrono::minutes(minute.value) + chrono::seconds(second.value) +
           chrono::microseconds(microseconds);
  }

  std::optional<chrono::minutes> offset() {
    skip(" ");
    (void)(take("z") || take("utc") || take("gmt"));
    const bool is_behind = take("-");
    if (!is_behind && !take("+")) return chrono::minutes(0);
    const Part first = number();
    const int hours = first.digits == 4 ? first.value / 100 : first.value;
    const int minutes = first.digits == 4 ? first.value % 100 : take(":") ? number().value : 0;
    if (first.digits == 0 || hours > 23 || minutes > 59) return std::nullopt;
    return chrono::minutes((60 * hours + minutes) * (is_behind ? -1 : 1));
  }

 private:
  static constexpr Str kDigits = "0123456789";
  static constexpr Str kDateGaps = "-/., ";

  // A number, or a month's name, which has no digits. Neither if all is 0.
  struct Part {
    int value = 0;
    size_t digits = 0;

    bool is_day() const { return digits == 1 || digits == 2; }
    bool is_month_name() const { return digits == 0 && value > 0; }
  };

  static std::optional<chrono::sys_days> day_of(int year, int month, int day) {
    if (month > 12) return std::nullopt;  // chrono keeps only its low byte
    const chrono::year_month_day date = chrono::year(year) / month / day;
    return date.ok() ? std::optional(chrono::sys_days(date)) : std::nullopt;
  }

  Str skip(Str any_of) {
    const Str skipped = rest_.substr(0, rest_.find_first_not_of(any_of));
    rest_.remove_prefix(skipped.size());
    return skipped;
  }

  bool take(Str word) {
    const bool found = ascii::starts_with(rest_, word);
    if (found) rest_.remove_prefix(word.size());
    return found;
  }

  Part number() {
    Part found;
    for (; found.digits < 8 && !rest_.empty() && ascii::is_digit(rest_[0]); ++found.digits) {
      found.value = 10 * found.value + (rest_[0] - '0');
      rest_.remove_prefix(1);
    }
    return found;
  }

  Part part() {
    constexpr std::array<Str, 12> kMonths{"january",   "february", "march",    "april",
                                          "may",       "june",     "july",     "august",
                                          "september", "october",  "november", "december"};
    if (rest_.empty() || !ascii::is_letter(rest_[0])) return number();
    for (int month = 0; const Str name : kMonths) {
      ++month;
      if (take(name) || take(name.substr(0, 3))) return {month, 0};
    }
    return {};
  }

  Str rest_;
};

Instant instant_of(Timestamp timestamp) {
  return Instant(chrono::microseconds(timestamp.microseconds));
}

Date date_of(chrono::sys_days day) {
  return {static_cast<int32_t>(day.time_since_epoch().count())};
}

}  // namespace

std::optional<Date> Date::parse(Str text) {
  TimeReader reader(text);
  const auto day = reader.date();
  return reader.is_at_end() ? day.transform(date_of) : std::nullopt;
}

std::string Date::to_string() const {
  return std::format("{:%F}", chrono::sys_days(chrono::days(days)));
}

std::optional<Timestamp> Timestamp::parse(Str text) {
  TimeReader reader(text);
  const auto day = reader.date();
  const auto time = reader.is_at_end() ? chrono::microseconds(0) : reader.time_of_day();
  const auto offset = reader.offset();
  if (!day || !time || !offset || !reader.is_at_end()) return std::nullopt;
  return Timestamp{(*day + *time - *offset).time_since_epoch().count()};
}

Date Timestamp::date() const { return date_of(chrono::floor<chrono::days>(instant_of(*this))); }

int Timestamp::hour() const {
  const Instant instant = instant_of(*this);
  return static_cast<int>((instant - chrono::floor<chrono::days>(instant)) / chrono::hours(1));
}

std::string Timestamp::to_string() const {
  std::string text = std::format("{:%FT%T}", instant_of(*this));
  text.resize(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text + 'Z';
}

}  // namespace quern
