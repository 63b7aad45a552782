#pragma once

#include <quern/types.h>

#include <memory>
#include <optional>
#include <span>
#include <string>

struct pcre2_real_code_8;
struct pcre2_real_match_data_8;
struct pcre2_real_match_context_8;

namespace quern {

// An RE2 pattern as machine code, made by PCRE2. It finds groups ten times as fast as RE2 does. But
// it backtracks, so it gives up where that would take long, and RE2 answers instead.
class CompiledPattern {
 public:
  // Null if the two libraries might read the pattern differently, or no code can be made here.
  static std::unique_ptr<CompiledPattern> of(const std::string& pattern);

  // Whether there is a match; nothing if it gave up. One thread at a time.
  std::optional<bool> capture(Str text, std::span<Str> groups);

 private:
  template <typename T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  explicit CompiledPattern(Owned<pcre2_real_code_8> code);

  Owned<pcre2_real_code_8> code_;
  Owned<pcre2_real_match_data_8> match_;
  Owned<pcre2_real_match_context_8> limits_;
};

}  // namespace quern
