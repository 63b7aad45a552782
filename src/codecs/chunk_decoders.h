#pragma once

#include <memory>

#include "codecs/decoders.h"
#include "storage/byte_stream.h"

// Framings that hold chunks of raw Snappy or LZ4, for which the libraries have no reader. They have
// no end mark, so each decoder reads a whole file, and empty input tells it of the end.

namespace quern {

// Snappy's own framing format.
std::unique_ptr<Decoder> make_snappy_decoder();

// What Hadoop's SnappyCodec and Lz4Codec write.
std::unique_ptr<Decoder> make_hadoop_snappy_decoder();
std::unique_ptr<Decoder> make_hadoop_lz4_decoder();

// Those two have no magic, so these decode the first chunk. Ask about Snappy first: it is stricter.
bool starts_hadoop_snappy(PeekableStream& stored);
bool starts_hadoop_lz4(PeekableStream& stored);

}  // namespace quern
