#include "storage/mapped_file.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>

#include "base/fail.h"
#include "base/units.h"
#include "storage/byte_stream.h"

namespace quern {
namespace {

thread_local MappedFile* mapping_of_thread = nullptr;
struct sigaction earlier_handler;

}  // namespace

MappedFile::MappedFile(InputFile input, size_t most_resident)
    : input_(std::move(input)), file_(File::open(input_.path)), most_resident_(most_resident) {
  static std::once_flag installed;
  std::call_once(installed, [] {
    struct sigaction handler{};
    handler.sa_sigaction = on_bus_error;
    handler.sa_flags = SA_SIGINFO;
    sigaction(SIGBUS, &handler, &earlier_handler);
  });
  // Nothing is written, so this equals MAP_SHARED, which FUSE refuses under direct_io.
  const void* memory = mmap(nullptr, input_.size, PROT_READ, MAP_PRIVATE, file_.descriptor(), 0);
  if (memory == MAP_FAILED) fail_errno("cannot map {}", input_.path);
  bytes_ = {static_cast<const char*>(memory), input_.size};
  mapping_of_thread = this;
}

MappedFile::~MappedFile() {
  mapping_of_thread = nullptr;
  munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

void MappedFile::on_bus_error(int signal, siginfo_t* fault, void* /*context*/) {
  MappedFile* const self = mapping_of_thread;
  const auto* address = static_cast<const char*>(fault->si_addr);
  if (self == nullptr || address < self->bytes_.begin() || address >= self->bytes_.end()) {
    sigaction(signal, &earlier_handler, nullptr);  // not ours: the access faults again
    return;
  }
  self->faulted_ = 1;
  const size_t page = (address - self->bytes_.data()) / getpagesize() * getpagesize();
  const std::string_view lost = self->bytes_.substr(page);
  const void* const zeros = mmap(const_cast<char*>(lost.data()), lost.size(), PROT_READ,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
  if (zeros == MAP_FAILED) sigaction(signal, &earlier_handler, nullptr);
}

void MappedFile::advise(std::string_view range, int advice) const {
  const size_t into_page = (range.data() - bytes_.data()) % getpagesize();
  madvise(const_cast<char*>(range.data()) - into_page, into_page + range.size(), advice);
}

void MappedFile::prefetch(uint64_t offset, size_t size) {
  const std::string_view window = bytes_.substr(offset, size);
  if (window.data() == window_.data() && window.size() == window_.size()) return;
  // A fault also maps its neighbours, up to a huge page of them.
  const size_t mapped = window.size() + kHugePage;
  if (resident_ > 0 && resident_ + mapped > most_resident_) {
    advise(bytes_.substr(first_resident_ - std::min(first_resident_, kHugePage)), MADV_DONTNEED);
    resident_ = 0;
    first_resident_ = SIZE_MAX;
  }
  resident_ += mapped;
  first_resident_ = std::min<size_t>(first_resident_, window.data() - bytes_.data());
  window_ = window;
  advise(window, MADV_POPULATE_READ);
}

std::string_view MappedFile::view(uint64_t offset, size_t size, std::string& /*room*/) {
  const std::string_view part = bytes_.substr(offset, size);
  const bool is_in_window = part.begin() >= window_.begin() && part.begin() < window_.end();
  if (part.size() >= kHugePage && !is_in_window) prefetch(offset, size);
  return part;
}

void MappedFile::read_at(uint64_t offset, std::span<char> buffer) {
  bytes_.copy(buffer.data(), buffer.size(), offset);
  check_intact();
}

void MappedFile::check_intact() const {
  if (faulted_ != 0 || static_cast<uint64_t>(file_.status().st_size) < bytes_.size()) {
    fail_shrunk(input_);
  }
}

}  // namespace quern
