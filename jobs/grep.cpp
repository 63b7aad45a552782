#include "jobs.h"

namespace quern::jobs {

void grep(Job& job) {
  const bool is_regex = job.flag("-E,--regex", "STRING is an RE2 pattern; a row per matched text");
  const std::string wanted = job.argument("STRING", "What to find; case matters");
  const TextInput input = job.text(job.inputs(), {Content::any_bytes});
  const Pattern pattern(wanted, is_regex ? Pattern::Syntax::re2 : Pattern::Syntax::literal);

  input.numbered()
      .map<Str, Place>([pattern](uint64_t line, Text text, auto& emit) {
        const char* counted = text.data();
        pattern.for_each_match(text, [&](Str match) {
          line += count_line_ends(Str(counted, match.data()));
          counted = match.data();
          emit(match, {text.document(), line});
        });
      })
      .group()
      .write("match", "lines");
}

}  // namespace quern::jobs
