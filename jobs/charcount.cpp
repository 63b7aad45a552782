#include "jobs.h"

namespace quern::jobs {
namespace {

// Takes the lines at the front that are all ASCII.
Str take_ascii_lines(Str& text) {
  const size_t ascii = ascii_prefix(text);
  const Str taken = text.substr(0, ascii == text.size() ? ascii : text.rfind('\n', ascii) + 1);
  text.remove_prefix(taken.size());
  return taken;
}

}  // namespace

// The letters a to z are tallied in an array, and each chunk emits those totals once. A line that
// is not all ASCII goes through the word rule, which settles letter case and composes accents.
void charcount(Job& job) {
  job.text(job.inputs())
      .cut_long_lines(word_breaks())
      .map<Str, uint64_t>([](Str text, auto& emit) {
        std::array<uint64_t, 26> tally{};
        while (!text.empty()) {
          count_ascii_letters(take_ascii_lines(text), tally);
          const Str line = text.substr(0, text.find('\n'));
          text.remove_prefix(line.size());
          for (Str word : words(line, {.segment = false})) {
            while (!word.empty()) {
              const Str character = take_character(word);
              if (character.size() == 1) {
                ++tally.at(character[0] - 'a');
              } else if (is_letter(character)) {
                emit(character, 1);
              }
            }
          }
        }
        for (char letter = 'a'; letter <= 'z'; ++letter) {
          if (tally[letter - 'a'] > 0) emit(Str(&letter, 1), tally[letter - 'a']);
        }
      })
      .combine(Sum{})
      .write("letter", "count");
}

}  // namespace quern::jobs
