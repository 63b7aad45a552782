#pragma once

#include <quern/types.h>

#include <array>

// Each target takes any bytes, and reports with GoogleTest's assertions. The fuzzer runs them, and
// the tests replay the files in samples/NAME: its seeds, and whatever it has found.

namespace quern::test {

void fuzz_text(Str bytes);
void fuzz_rows(Str bytes);
void fuzz_json(Str bytes);
void fuzz_html(Str bytes);
void fuzz_url(Str bytes);
void fuzz_warc(Str bytes);
void fuzz_streaming(Str bytes);
void fuzz_bzip2(Str bytes);
void fuzz_compression(Str bytes);

struct FuzzTarget {
  Str name;
  void (*run)(Str bytes);
};

inline constexpr std::array kFuzzTargets{FuzzTarget{"text", fuzz_text},
                                         FuzzTarget{"rows", fuzz_rows},
                                         FuzzTarget{"json", fuzz_json},
                                         FuzzTarget{"html", fuzz_html},
                                         FuzzTarget{"url", fuzz_url},
                                         FuzzTarget{"warc", fuzz_warc},
                                         FuzzTarget{"streaming", fuzz_streaming},
                                         FuzzTarget{"bzip2", fuzz_bzip2},
                                         FuzzTarget{"compression", fuzz_compression}};

}  // namespace quern::test
