#include <quern/detail/bytes.h>
#include <quern/time.h>

#include <chrono>
#include <format>

#include "base/ascii.h"

namespace quern {
namespace {

namespace chrono = std::chrono;

using Instant = chrono::sys_time<chrono::microseconds>;

// A set of bytes below 128, as bits. Str::find_first_not_of would make a call for each byte.
struct ByteSet {
  consteval ByteSet(const char* members) {
    for (const char byte : Str(members)) bits[byte / 64] |= uint64_t{1} << byte % 64;
  }
  bool has(uint8_t byte) const { return byte < 128 && (bits[byte / 64] >> byte % 64 & 1) != 0; }

  std::array<uint64_t, 2> bits{};
};

// A number, or a month's name, which has no digits. Neither if all is 0.
struct Part {
  int value = 0;
  size_t digits = 0;

  bool is_day() const { return digits == 1 || digits == 2; }
  bool is_month_name() const { return digits == 0 && value > 0; }
};

// Takes the parts of a date and a time off the front of a text. A fault is only noted, since copies
// of a std::optional would take most of the time.
class TimeReader {
 public:
  explicit TimeReader(Str text) : rest_(ascii::trimmed(text)) {}

  bool is_at_end() const { return rest_.empty(); }
  bool has_read_all() const { return is_at_end() && !has_fault_; }

  chrono::sys_days date() {
    // ISO 8601's, which is the usual form. The two reads overlap.
    if (const auto head = pairs_at(0, "0000-00-"), tail = pairs_at(2, "00-00-00");
        head && tail && !has_digit_at(10)) {
      rest_.remove_prefix(10);
      return day_of(100 * (*head)[0] + (*head)[2], (*head)[5], (*tail)[6]);
    }
    const Part first = part();
    if (first.digits == 8) {
      return day_of(first.value / 10'000, first.value / 100 % 100, first.value % 100);
    }
    const Str gap = skip(kDateGaps);
    const Part second = part();
    skip(kDateGaps);
    const Part third = part();
    if (first.digits == 4 && third.is_day()) return day_of(first.value, second.value, third.value);
    if (third.digits != 4) return fault<chrono::sys_days>();
    if (first.is_month_name() && second.is_day()) {
      return day_of(third.value, first.value, second.value);
    }
    // Only those who put the day first write dots.
    if (first.is_day() && (second.is_month_name() || gap == ".")) {
      return day_of(third.value, second.value, first.value);
    }
    return fault<chrono::sys_days>();
  }

  chrono::microseconds time_of_day() {
    if (skip("Tt:, ").empty()) return fault<chrono::microseconds>();
    const auto [hour, minute, second] = clock();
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
      return fault<chrono::microseconds>();
    }
    return chrono::hours(has_twelve_hours ? hour.value % 12 + (is_pm ? 12 : 0) : hour.value) +
           chrono::minutes(minute.value) + chrono::seconds(second.value) +
           chrono::microseconds(microseconds);
  }

  chrono::minutes offset() {
    skip(" ");
    (void)(take("z") || take("utc") || take("gmt"));
    const bool is_behind = take("-");
    if (!is_behind && !take("+")) return chrono::minutes(0);
    const Part first = number();
    const int hours = first.digits == 4 ? first.value / 100 : first.value;
    const int minutes = first.digits == 4 ? first.value % 100 : take(":") ? number().value : 0;
    if (first.digits == 0 || hours > 23 || minutes > 59) return fault<chrono::minutes>();
    return chrono::minutes((60 * hours + minutes) * (is_behind ? -1 : 1));
  }

 private:
  static constexpr const char* kDigits = "0123456789";
  static constexpr const char* kDateGaps = "-/., ";

  template <typename T>
  T fault() {
    has_fault_ = true;
    return {};
  }

  chrono::sys_days day_of(int year, int month, int day) {
    if (month > 12) return fault<chrono::sys_days>();  // chrono keeps only its low byte
    const chrono::year_month_day date = chrono::year(year) / month / day;
    return date.ok() ? chrono::sys_days(date) : fault<chrono::sys_days>();
  }

  std::array<Part, 3> clock() {
    if (const auto pairs = pairs_at(0, "00:00:00"); pairs && !has_digit_at(8)) {
      rest_.remove_prefix(8);
      return {Part{(*pairs)[0], 2}, Part{(*pairs)[3], 2}, Part{(*pairs)[6], 2}};
    }
    return {number(), take(":") ? number() : Part(), take(":") ? number() : Part{0, 2}};
  }

  // If eight bytes are as in `form`, where 0 stands for any digit: the number that each makes with
  // the next.
  std::optional<std::array<uint8_t, 8>> pairs_at(size_t at, const char* form) const {
    constexpr uint64_t kEachByte = 0x0101010101010101;
    if (rest_.size() < at + 8) return std::nullopt;
    const auto expected = detail::load<uint64_t>(form);
    const uint64_t values = detail::load<uint64_t>(rest_.data() + at) ^ expected;
    // This carries a byte into its top bit if it passes 9 for a digit, or 0 for anything else.
    uint64_t margins = 0;
    for (size_t i = 0; i < 8; ++i) margins |= uint64_t{form[i] == '0' ? 0x76U : 0x7FU} << 8 * i;
    if (((values | (values + margins)) & 0x80 * kEachByte) != 0) return std::nullopt;
    return std::bit_cast<std::array<uint8_t, 8>>(10 * values + (values >> 8));
  }

  bool has_digit_at(size_t at) const { return at < rest_.size() && ascii::is_digit(rest_[at]); }

  Str skip(ByteSet any_of) {
    const char* const begin = rest_.data();
    while (!rest_.empty() && any_of.has(rest_[0])) rest_.remove_prefix(1);
    return {begin, rest_.data()};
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
    if (rest_.size() < 3) return {};
    const std::array head{ascii::lower(rest_[0]), ascii::lower(rest_[1]), ascii::lower(rest_[2])};
    for (int month = 0; const Str name : kMonths) {
      ++month;
      if (head != std::array{name[0], name[1], name[2]}) continue;
      if (!take(name)) rest_.remove_prefix(head.size());
      return {month, 0};
    }
    return {};
  }

  Str rest_;
  bool has_fault_ = false;
};

Instant instant_of(Timestamp timestamp) {
  return Instant(chrono::microseconds(timestamp.microseconds));
}

Date date_of(chrono::sys_days day) {
  return {static_cast<int32_t>(day.time_since_epoch().count())};
}

}  // namespace

[[gnu::flatten]] bool detail::read_time(Str text, Date& date) {
  TimeReader reader(text);
  date = date_of(reader.date());
  return reader.has_read_all();
}

std::string Date::to_string() const {
  return std::format("{:%F}", chrono::sys_days(chrono::days(days)));
}

[[gnu::flatten]] bool detail::read_time(Str text, Timestamp& timestamp) {
  TimeReader reader(text);
  const auto day = reader.date();
  const auto time = reader.is_at_end() ? chrono::microseconds(0) : reader.time_of_day();
  timestamp = {(day + time - reader.offset()).time_since_epoch().count()};
  return reader.has_read_all();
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
