#include "os/file.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cstdlib>
#include <format>
#include <utility>

#include "base/fail.h"
#include "os/fatal_signals.h"

namespace quern {
namespace {

// Repeats `step(bytes done)`, a read or a write, until `size` bytes are done or it gives none.
template <typename Step>
size_t transfer(const File& file, short direction, size_t size, Step step) {
  size_t done = 0;
  while (done < size) {
    const ssize_t count = step(done);
    if (count == 0) break;
    if (count > 0) {
      done += count;
    } else if (errno == EAGAIN) {  // an inherited descriptor may be non-blocking
      pollfd waiting{file.descriptor(), direction, 0};
      poll(&waiting, 1, -1);
    } else if (errno == EPIPE) {
      throw ClosedPipe();
    } else if (errno != EINTR) {
      fail_errno("cannot {} {}", direction == POLLIN ? "read" : "write", file.name());
    }
  }
  return done;
}

template <typename Step>
void write_all(const File& file, size_t size, Step step) {
  if (transfer(file, POLLOUT, size, step) < size) fail("cannot write all of {}", file.name());
}

}  // namespace

File File::open(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail_errno("cannot open {}", path);
  return {descriptor, path};
}

File File::create(const std::string& path) {
  const SignalsDeferred deferred;  // the folder may be about to be removed
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) fail_errno("cannot create {}", path);
  return {descriptor, path};
}

File File::temporary(const std::string& folder) {
  int descriptor = ::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
  if (descriptor < 0 && errno == EOPNOTSUPP) {  // as on NFS
    std::string path = folder + "/quern-XXXXXX";
    descriptor = mkostemp(path.data(), O_CLOEXEC);
    if (descriptor >= 0) unlink(path.c_str());
  }
  if (descriptor < 0) fail_errno("cannot create a temporary file in {} (see --temp)", folder);
  return {descriptor, std::format("a temporary file in {} (see --temp)", folder)};
}

File File::duplicate(int descriptor, std::string name) {
  const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (copy < 0) fail_errno("cannot use {}", name);
  return {copy, std::move(name)};
}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

struct stat File::status() const {
  struct stat result{};
  if (fstat(descriptor_, &result) != 0) fail_errno("cannot examine {}", name_);
  return result;
}

size_t File::read(std::span<char> buffer) {
  return transfer(*this, POLLIN, buffer.size(), [&](size_t done) {
    return ::read(descriptor_, buffer.data() + done, buffer.size() - done);
  });
}

size_t File::read_at(uint64_t offset, std::span<char> buffer) const {
  return transfer(*this, POLLIN, buffer.size(), [&](size_t done) {
    return pread(descriptor_, buffer.data() + done, buffer.size() - done,
                 static_cast<off_t>(offset + done));
  });
}

void File::write(std::string_view bytes) {
  write_all(*this, bytes.size(), [&](size_t done) {
    return ::write(descriptor_, bytes.data() + done, bytes.size() - done);
  });
}

void File::write_at(uint64_t offset, std::string_view bytes) const {
  write_all(*this, bytes.size(), [&](size_t done) {
    return pwrite(descriptor_, bytes.data() + done, bytes.size() - done,
                  static_cast<off_t>(offset + done));
  });
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0) fail_errno("cannot write {}", name_);
}

void File::sync() {
  // These two say that there is no such thing here, as for folders on many mounts.
  if (fsync(descriptor_) != 0 && errno != EINVAL && errno != ENOTSUP)
    fail_errno("cannot write {}", name_);
}

}  // namespace quern
