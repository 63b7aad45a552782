#pragma once

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/page_pool.h"

namespace quern {

// Memory from the page pool, with any contents. At least 64 more bytes follow the end, so loops may
// overshoot by a vector.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t size) : size_(whole_pages(size + kPadding) - kPadding) {
    data_ = page_pool().take(size_ + kPadding);
  }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer() {
    if (data_ != nullptr) page_pool().give_back({data_, size_ + kPadding});
  }

  char* data() const { return data_; }
  size_t size() const { return size_; }  // no less than was asked for

  template <typename T>
  T* as() const {
    return reinterpret_cast<T*>(data_);
  }

  // Grows to at least `size` bytes, keeping the first `used`. The memory may move.
  void reserve(size_t size, size_t used) {
    if (size >= size_) [[unlikely]] {
      grow(size, used);
    }
  }

  // Gives back the pages past `size`. The memory stays where it is.
  void shrink(size_t size) {
    const size_t kept = whole_pages(size + kPadding);
    page_pool().give_back({data_ + kept, size_ + kPadding - kept});
    size_ = kept - kPadding;
  }

 private:
  static constexpr size_t kPadding = 64;

  [[gnu::noinline]] void grow(size_t size, size_t used) {
    const size_t held = data_ == nullptr ? 0 : size_ + kPadding;
    const size_t wanted = whole_pages(std::max(size + kPadding + 1, 2 * held));
    data_ = page_pool().grow({data_, held}, wanted, used);
    size_ = wanted - kPadding;
  }

  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

  char* data_ = nullptr;
  size_t size_ = 0;
};

// Bytes that are added at the end.
class ByteLog {
 public:
  ByteLog() = default;
  // An empty log in memory that is there already. `release` hands the memory back.
  explicit ByteLog(Buffer buffer) : buffer_(std::move(buffer)) {}
  Buffer release() {
    size_ = 0;
    return std::move(buffer_);
  }

  char* data() const { return buffer_.data(); }
  size_t size() const { return size_; }

  // Returns the end, with room for `size` more bytes. The memory may move.
  char* reserve(size_t size) {
    buffer_.reserve(size_ + size, size_);
    return data() + size_;
  }
  void set_end(const char* end) { size_ = end - data(); }
  void clear() { size_ = 0; }

 private:
  Buffer buffer_;
  size_t size_ = 0;
};

}  // namespace quern
