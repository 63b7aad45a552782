#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

namespace quern {

// Zeroed memory straight from the kernel. A page costs nothing until it is touched, and all of it
// goes back on destruction, which malloc does not promise and the memory budget needs. At least 64
// readable bytes follow the end, so loops may load whole vectors.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t size);
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer();

  char* data() const { return data_; }
  size_t size() const { return size_; }

  template <typename T>
  T* as() const {
    return reinterpret_cast<T*>(data_);
  }

  // Grows to at least `size` bytes, keeping the contents. The memory may move.
  void reserve(size_t size) {
    if (size >= size_) grow(size);
  }

 private:
  void grow(size_t size);
  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

  char* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace quern
