#pragma once

namespace quern {

// `quern best-ad`. argv[0] is that word.
int best_ad_command(int argc, char** argv);

}  // namespace quern
