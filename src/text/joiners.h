#pragma once

#include <quern/types.h>

// Joiners are invisible, but part of a word's spelling: they decide how the letters on either side
// are drawn. They are the zero-width joiner and non-joiner, and the Mongolian vowel separator.

namespace quern {

bool is_joiner(Str character);

// A joiner at a word's edge joins nothing. The exception is a zero-width joiner after a virama,
// which spells a final consonant in Malayalam and other Indic scripts. `word` is valid UTF-8.
Str without_outer_joiners(Str word);

}  // namespace quern
