#include "jobs.h"

namespace quern::jobs {
namespace {

bool is_ascii(Str text) {
  char all = 0;
  for (const char byte : text) all = static_cast<char>(all | byte);
  return (all & 0x80) == 0;
}

}  // namespace

// Lines of ASCII are tallied in an array, and each chunk emits those totals once. Other lines go
// through the word rule, which settles letter case and composes accents.
void charcount(Job& job) {
  job.text(job.inputs())
      .cut_long_lines(word_breaks())
      .map<Str, uint64_t>([](Text text, auto& emit) {
        std::array<uint64_t, 128> tally{};
        for (const Text line : lines(text)) {
          if (is_ascii(line)) {
            for (const char byte : line) ++tally[byte];
            continue;
          }
          for (Str word : words(line)) {
            while (!word.empty()) {
              const Str character = take_character(word);
              if (character.size() == 1) {
                ++tally[character[0]];
              } else if (is_letter(character)) {
                emit(character, 1);
              }
            }
          }
        }
        for (char letter = 'a'; letter <= 'z'; ++letter) {
          const uint64_t count = tally[letter] + tally[letter - 'a' + 'A'];
          if (count > 0) emit(Str(&letter, 1), count);
        }
      })
      .combine(Sum{})
      .write("letter", "count");
}

}  // namespace quern::jobs
