#include "jobs.h"

namespace quern::jobs {

// Counts ASCII within the chunk, in an array, and emits each such letter once.
void charcount(Job& job) {
  job.text(job.inputs())
      .map<Str, uint64_t>([](Text text, auto& emit) {
        std::array<uint64_t, 128> ascii{};
        for (Str word : words(text)) {
          while (!word.empty()) {
            const Str character = take_character(word);
            if (character.size() == 1) {
              ++ascii[character[0]];
            } else if (is_letter(character)) {
              emit(character, 1);
            }
          }
        }
        for (char letter = 'a'; letter <= 'z'; ++letter) {
          if (ascii[letter] > 0) emit(Str(&letter, 1), ascii[letter]);
        }
      })
      .combine(Sum{})
      .write("letter", "count");
}

}  // namespace quern::jobs
