#include "codecs/transcode.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>

#include <array>

#include "base/fail.h"
#include "base/units.h"

namespace quern {
namespace {

// ICU has no table for ISO-8859-16. Its lower half is ASCII, so it is read as that, and the upper
// half is filled in when the converter calls it invalid.
constexpr std::string_view kLatin10 = "ISO-8859-16";
constexpr uint8_t kLatin10Start = 0xA0;
constexpr std::u16string_view kLatin10Characters =
    u"\u00A0ĄąŁ€„Š§š©Ș«Ź\u00ADźŻ°±ČłŽ”¶·žčș»ŒœŸż"
    u"ÀÁÂĂÄĆÆÇÈÉÊËÌÍÎÏĐŃÒÓÔŐÖŚŰÙÚÛÜĘȚß"
    u"àáâăäćæçèéêëìíîïđńòóôőöśűùúûüęțÿ";

bool is_latin10(const std::string& name) {
  return ucnv_compareNames(name.c_str(), kLatin10.data()) == 0 ||
         ucnv_compareNames(name.c_str(), "latin10") == 0;
}

void write_latin10(const void* /*context*/, UConverterToUnicodeArgs* arguments, const char* bytes,
                   int32_t /*size*/, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  const auto byte = static_cast<uint8_t>(bytes[0]);
  const char16_t c = byte < kLatin10Start ? byte : kLatin10Characters[byte - kLatin10Start];
  ucnv_cbToUWriteUChars(arguments, &c, 1, 0, status);
}

// `on_invalid` writes what stands for bytes that are not valid in the encoding.
icu::LocalUConverterPointer open_converter(
    const std::string& name, UConverterToUCallback on_invalid = UCNV_TO_U_CALLBACK_SUBSTITUTE) {
  UErrorCode status = U_ZERO_ERROR;
  const bool latin10 = is_latin10(name);
  icu::LocalUConverterPointer converter(ucnv_open(latin10 ? "US-ASCII" : name.c_str(), &status));
  ucnv_setToUCallBack(converter.getAlias(), latin10 ? write_latin10 : on_invalid, nullptr, nullptr,
                      nullptr, &status);
  if (U_FAILURE(status) != 0 || name.empty()) {
    fail<UsageError>("unknown encoding '{}'; try a name such as windows-1252, UTF-16LE or GB18030",
                     name);
  }
  return converter;
}

// A lone surrogate has no UTF-8 form, so the second converter writes its substitute byte for it.
void write_lone_surrogate(const void* /*context*/, UConverterToUnicodeArgs* arguments,
                          const char* /*bytes*/, int32_t /*size*/, UConverterCallbackReason reason,
                          UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(arguments, u"\xDC00", 1, 0, status);
}

class TranscodedStream : public ByteStream {
 public:
  TranscodedStream(std::unique_ptr<ByteStream> encoded, const std::string& encoding)
      : encoded_(std::move(encoded)),
        from_(open_converter(encoding, write_lone_surrogate)),
        to_(open_converter(std::string(kUtf8))) {
    UErrorCode status = U_ZERO_ERROR;
    ucnv_setSubstChars(to_.getAlias(), "\xFF", 1, &status);
  }

  size_t read(std::span<char> buffer) override {
    char* out = buffer.data();
    char* const end = out + buffer.size();
    while (out < end && !finished_) {
      if (in_ == in_end_) {
        in_ = storage_.data();
        in_end_ = in_ + encoded_->read(storage_);
      }
      const bool last = in_ == in_end_;
      UErrorCode status = U_ZERO_ERROR;
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &out, end, &in_, in_end_, pivot_.data(),
                     &pivot_read_, &pivot_write_, pivot_.data() + pivot_.size(), 0,
                     static_cast<UBool>(last), &status);
      if (status == U_BUFFER_OVERFLOW_ERROR) break;
      if (U_FAILURE(status) != 0) fail("cannot convert the input: {}", u_errorName(status));
      finished_ = last;
    }
    return out - buffer.data();
  }

 private:
  std::unique_ptr<ByteStream> encoded_;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<char, 64 * kKiB> storage_;
  const char* in_ = nullptr;
  const char* in_end_ = nullptr;
  std::array<UChar, 4 * kKiB> pivot_;
  UChar* pivot_read_ = pivot_.data();
  UChar* pivot_write_ = pivot_.data();
  bool finished_ = false;
};

}  // namespace

std::string canonical_encoding(const std::string& name) {
  if (is_latin10(name)) return std::string(kLatin10);
  UErrorCode status = U_ZERO_ERROR;
  return ucnv_getName(open_converter(name).getAlias(), &status);
}

ByteOrderMark find_byte_order_mark(std::string_view head) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t size = 0;
  const char* found =
      ucnv_detectUnicodeSignature(head.data(), static_cast<int32_t>(head.size()), &size, &status);
  const std::string encoding = found == nullptr ? "" : found;
  // ICU also knows marks, such as UTF-7's "+/v8", that ordinary data can start with.
  if (encoding != kUtf8 && !encoding.starts_with("UTF-16") && !encoding.starts_with("UTF-32")) {
    return {};
  }
  return {encoding, static_cast<size_t>(size)};
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeString text(bytes.data(), static_cast<int32_t>(bytes.size()),
                                open_converter(encoding).getAlias(), status);
  if (U_FAILURE(status) != 0) fail("cannot convert from {}: {}", encoding, u_errorName(status));
  std::string converted;
  text.toUTF8String(converted);
  return converted;
}

std::unique_ptr<ByteStream> transcode(std::unique_ptr<ByteStream> encoded,
                                      const std::string& encoding) {
  return std::make_unique<TranscodedStream>(std::move(encoded), encoding);
}

}  // namespace quern
