#pragma once

#include "input/piece_reader.h"

namespace quern {

// A WARC or WET file is cut between its records. Any other file is one page, or none.
std::unique_ptr<PieceReader> read_pages(std::unique_ptr<ByteStream> stored,
                                        const PageOrigin& origin);

}  // namespace quern
