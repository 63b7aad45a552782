#include <cxxabi.h>
#include <quern/detail/user_errors.h>
#include <quern/text.h>

#include <cstdlib>
#include <format>
#include <memory>

#include "base/fail.h"
#include "output/first_rows.h"

namespace quern::detail {
namespace {

// Often it says more than the message does: that of std::stoi is "stoi".
std::string type_name_of(const std::exception& error) {
  const char* const mangled = typeid(error).name();
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : mangled;
}

// `place` is slow, so it is called only if it is needed.
[[noreturn]] void rethrow_with(std::function_ref<std::string()> place) {
  try {
    throw;
  } catch (const Error&) {
    throw;
  } catch (const Interruption&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    fail("{}: {} ({})", place(), error.what(), type_name_of(error));
  } catch (...) {
    fail("{}: the job threw something that is not a std::exception", place());
  }
}

// "file:line", or "file:first-last" if no loop over the lines has told which.
std::string place_in(const Text& text) {
  const char* const line = std::exchange(interrupted_line, nullptr);
  if (std::less_equal()(text.begin(), line) && std::less_equal()(line, text.end())) {
    return text.narrowed_to({line, 0}).location();
  }
  std::string first = text.location();
  const size_t last_byte = text.find_last_not_of("\r\n");
  if (last_byte == Str::npos) return first;
  const std::string last = text.narrowed_to(text.substr(last_byte)).location();
  return last == first ? first : first + '-' + last.substr(last.rfind(':') + 1);
}

}  // namespace

void rethrow_from(Str place) {
  rethrow_with([&] { return std::string(place); });
}

void rethrow_from_text(const Text& text) {
  rethrow_with([&] { return place_in(text); });
}

void rethrow_from_key(KeyWriter write_key, PaddedStr key) {
  rethrow_with([&] { return std::format("at the key {:?}", key_text({}, write_key, key)); });
}

}  // namespace quern::detail
