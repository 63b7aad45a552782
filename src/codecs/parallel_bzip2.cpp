// bzip2 is many times slower than any job, but its blocks are independent. They are found by the
// marks that begin them, at any bit, and each is wrapped as a file of its own for the library.

#include <algorithm>
#include <bit>
#include <bitset>
#include <deque>
#include <future>
#include <optional>
#include <string>
#include <utility>

#include "base/units.h"
#include "codecs/decoders.h"
#include "runtime/parallel.h"
#include "runtime/runtime.h"

namespace quern {
namespace {

constexpr uint64_t kBlockMark = 0x314159265359;
constexpr uint64_t kEndMark = 0x177245385090;
constexpr unsigned kMarkBits = 48;
constexpr unsigned kChecksumBits = 32;
constexpr uint64_t kLongestPackedBlock = 3 * kMiB * 8;  // in bits
// A block that gives more, through long runs of one byte, is decoded as it is read.
constexpr size_t kLargestHeldBlock = 1536 * kKiB;

// Input from some offset on, addressed by bits from the start of the file.
class Bits {
 public:
  void append(std::span<const char> bytes) { bytes_.append(bytes.begin(), bytes.end()); }
  void forget_before(uint64_t bit) {
    bytes_.erase(0, bit / 8 - first_byte_);
    first_byte_ = bit / 8;
  }

  uint64_t end() const { return (first_byte_ + bytes_.size()) * 8; }
  std::string_view bytes_from(uint64_t bit) const {
    return std::string_view(bytes_).substr(bit / 8 - first_byte_);
  }

  // Up to 56 bits; zeros past the end.
  uint64_t at(uint64_t bit, unsigned count) const {
    uint64_t word = 0;
    bytes_from(bit).copy(reinterpret_cast<char*>(&word), sizeof word);
    return std::byteswap(word) << bit % 8 >> (64 - count);
  }

  // A whole bzip2 file of the one block in this range.
  std::string as_file(uint64_t begin, uint64_t end_bit) const {
    std::string file = "BZh9";
    uint64_t pending = 0;
    unsigned pending_bits = 0;
    const auto put = [&](uint64_t value, unsigned count) {
      pending = pending << count | value;
      for (pending_bits += count; pending_bits >= 8;)
        file += static_cast<char>(pending >> (pending_bits -= 8));
    };
    for (uint64_t bit = begin; bit < end_bit; bit += kMarkBits) {
      const auto count = static_cast<unsigned>(std::min<uint64_t>(kMarkBits, end_bit - bit));
      put(at(bit, count), count);
    }
    put(kEndMark, kMarkBits);
    put(at(begin + kMarkBits, kChecksumBits), kChecksumBits);
    put(0, 7);
    return file;
  }

 private:
  std::string bytes_;
  uint64_t first_byte_ = 0;
};

// The two bytes that follow the one in which a mark may begin.
const std::bitset<1 << 16>& mark_middles() {
  static const auto middles = [] {
    std::bitset<1 << 16> all;
    for (const uint64_t mark : {kBlockMark, kEndMark}) {
      for (int shift = 0; shift < 8; ++shift) all.set(mark >> (24 + shift) & 0xFFFF);
    }
    return all;
  }();
  return middles;
}

std::optional<std::string> decode_whole(std::string file) {
  std::string text(kLargestHeldBlock, '\0');
  std::span<char> in = file;
  std::span<char> out = text;
  if (make_bzip2_member_decoder()->step(in, out) != Step::member_ended) return std::nullopt;
  text.resize(text.size() - out.size());
  return text;
}

class ParallelBzip2 : public Decoder {
 public:
  Step step(std::span<char>& in, std::span<char>& out) override {
    const bool has_ended = in.empty();
    while (true) {
      if (!unread_.empty()) {
        const size_t count = unread_.copy(out.data(), out.size());
        unread_.remove_prefix(count);
        out = out.subspan(count);
        return Step::more;
      }
      if (member_) {
        if (const auto step = continue_block(out)) return *step;
      } else if (!has_ended && wants_input()) {
        if (bits_.end() - pieces_.back().begin > kLongestPackedBlock) return Step::damaged;
        if (in.empty()) return Step::more;
        take_in(std::exchange(in, {}));
      } else if (!pieces_.front().is_block) {
        if (const auto step = pass_gap()) return *step;
      } else if (pieces_.size() == 1) {
        return Step::more;  // cut short
      } else {
        begin_block();
      }
    }
  }

 private:
  // From one mark to the next: a block, or the gap that holds a member's end and the next's start.
  struct Piece {
    uint64_t begin;
    bool is_block;
    std::shared_ptr<void> helper;
    std::future<std::optional<std::string>> text;
  };

  // A second piece in reserve lets a false mark be passed over.
  bool wants_input() {
    for (size_t i = pieces_.front().text.valid() ? 0 : 1; i + 1 < pieces_.size(); ++i) {
      Piece& piece = pieces_[i];
      if (!piece.is_block || piece.helper) continue;
      // A small block is done before a thread could start.
      if (pieces_[i + 1].begin - piece.begin < 8 * kKiB * 8) return pieces_.size() < 3;
      piece.helper = try_lease_helper_thread();
      if (!piece.helper) return pieces_.size() < 3;
      piece.text = start_thread([file = bits_.as_file(piece.begin, pieces_[i + 1].begin)] mutable {
        return decode_whole(std::move(file));
      });
    }
    return pieces_.size() < kMostPieces;
  }

  void take_in(std::span<const char> input) {
    bits_.append(input);
    const std::string_view bytes = bits_.bytes_from(searched_);
    const auto& middles = mark_middles();
    for (size_t i = 0; i + 7 <= bytes.size(); ++i, searched_ += 8) {
      if (!middles[static_cast<uint8_t>(bytes[i + 1]) << 8 | static_cast<uint8_t>(bytes[i + 2])])
        continue;
      for (uint64_t bit = searched_; bit < searched_ + 8; ++bit) {
        const uint64_t mark = bits_.at(bit, kMarkBits);
        if (mark == kBlockMark || mark == kEndMark) pieces_.push_back({bit, mark == kBlockMark});
      }
    }
  }

  void drop_piece() {
    pieces_.pop_front();
    bits_.forget_before(pieces_.front().begin);
  }

  void begin_block() {
    Piece& piece = pieces_.front();
    if (auto text = piece.text.valid() ? piece.text.get() : std::nullopt) {
      unread_ = held_ = std::move(*text);
      end_block();
      return;
    }
    held_ = bits_.as_file(piece.begin, pieces_[1].begin);
    packed_ = held_;
    member_ = make_bzip2_member_decoder();
    has_given_text_ = false;
  }

  // Nothing if there is no news for the caller yet.
  std::optional<Step> continue_block(std::span<char>& out) {
    const size_t room = out.size();
    const Step step = member_->step(packed_, out);
    has_given_text_ |= out.size() < room;
    if (step == Step::more && out.empty()) return Step::more;
    member_.reset();
    if (step == Step::member_ended) {
      end_block();
      return out.size() < room ? std::optional(Step::more) : std::nullopt;
    }
    // What looked like the next mark may be a part of this block's data.
    if (has_given_text_ || pieces_.size() < 3 || ++false_marks_ > 2) return Step::damaged;
    Piece longer{pieces_.front().begin, true};
    pieces_.pop_front();
    pieces_.pop_front();
    pieces_.push_front(std::move(longer));
    return std::nullopt;
  }

  void end_block() {
    checksum_ = std::rotl(checksum_, 1) ^
                static_cast<uint32_t>(bits_.at(pieces_.front().begin + kMarkBits, kChecksumBits));
    false_marks_ = 0;
    drop_piece();
  }

  // Nothing if another member follows.
  std::optional<Step> pass_gap() {
    const bool is_last = pieces_.size() == 1;
    const uint64_t end = is_last ? bits_.end() : pieces_[1].begin;
    uint64_t at = pieces_.front().begin;
    if (has_begun_) {
      at += kMarkBits + kChecksumBits;
      if (at > end) return is_last ? Step::more : Step::damaged;
      if (bits_.at(at - kChecksumBits, kChecksumBits) != std::exchange(checksum_, 0))
        return Step::damaged;
    }
    std::string_view gap = bits_.bytes_from(at + 7).substr(0, end / 8 - (at + 7) / 8);
    if (has_begun_) gap.remove_prefix(std::min(gap.find_first_not_of(kMemberPadding), gap.size()));
    if (is_last && gap.empty() && has_begun_) return Step::member_ended;
    if (is_last)
      return std::string_view("BZh").starts_with(gap.substr(0, 3)) ? Step::more : Step::damaged;
    if (gap.size() != 4 || gap < "BZh1" || gap > "BZh9" || end % 8 != 0) return Step::damaged;
    has_begun_ = true;
    drop_piece();
    return std::nullopt;
  }

  static constexpr size_t kMostPieces = 256;

  Bits bits_;
  uint64_t searched_ = 0;
  std::deque<Piece> pieces_ = [] {
    std::deque<Piece> first;
    first.push_back({0, false});
    return first;
  }();
  bool has_begun_ = false;
  uint32_t checksum_ = 0;  // of the member so far
  int false_marks_ = 0;

  std::string held_;  // what one of the next two points into
  std::string_view unread_;
  std::span<char> packed_;
  std::unique_ptr<Decoder> member_;  // for a block that is decoded as it is read
  bool has_given_text_ = false;
};

}  // namespace

std::unique_ptr<Decoder> make_bzip2_decoder() { return std::make_unique<ParallelBzip2>(); }

}  // namespace quern
