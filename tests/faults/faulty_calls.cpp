// Linked into a program, these take the place of the C library's file operations.
//
//   FAULT_AT=N      the Nth operation that FAULT applies to goes wrong, and FAULT_LOG gets its name
//   FAULT=error     it fails; a disk that is full stays so
//         short     a read or a write moves one byte
//         damage    a read from a file without a name has a bit flipped
//         a number  that signal comes first
//   LIKE_NFS=1      there are only plain renames, and no files without names
//   LIKE_FUSE=1     folders cannot be synced, and files have no shared mappings

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <type_traits>

namespace {

std::string_view setting(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// 0 if the setting is no number.
int number_in(const char* name) {
  int number = 0;
  std::from_chars(setting(name).begin(), setting(name).end(), number);
  return number;
}

bool is_due(std::string_view operation) {
  static std::atomic<long> count{0};
  if (++count != number_in("FAULT_AT")) return false;
  const long log =
      syscall(SYS_openat, AT_FDCWD, setting("FAULT_LOG").data(), O_WRONLY | O_CREAT, 0600);
  syscall(SYS_write, log, operation.data(), operation.size());
  syscall(SYS_close, log);
  return true;
}

bool fails(std::string_view operation) {
  static std::atomic<bool> disk_is_full{false};
  const int signal = number_in("FAULT");
  if (signal != 0 && is_due(operation)) kill(getpid(), signal);
  if (setting("FAULT") != "error") return false;
  const bool writes = operation.contains("write");
  if (!is_due(operation) && !(writes && disk_is_full)) return false;
  if (writes) disk_is_full = true;
  errno = writes ? ENOSPC : EIO;
  return true;
}

template <typename Result, typename... Parameters>
Result pass_on(Result (*)(Parameters...), const char* name,
               std::type_identity_t<Parameters>... arguments) {
  return reinterpret_cast<Result (*)(Parameters...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

template <typename Function, typename... Arguments>
auto fail_or_pass_on(Function* function, const char* name, Arguments... arguments) {
  using Result = decltype(function(arguments...));
  if (!fails(name)) return pass_on(function, name, arguments...);
  if constexpr (std::is_pointer_v<Result>) {
    return Result{};
  } else {
    return Result{-1};
  }
}

// Pipes are left alone, and so is standard error, which has to carry the message.
template <typename Function, typename Bytes, typename... Offset>
ssize_t transfer(Function* function, const char* name, int descriptor, Bytes* bytes, size_t size,
                 Offset... offset) {
  struct stat status{};
  syscall(SYS_fstat, descriptor, &status);
  if (!S_ISREG(status.st_mode) || descriptor == STDERR_FILENO) {
    return pass_on(function, name, descriptor, bytes, size, offset...);
  }
  if (size > 1 && setting("FAULT") == "short" && is_due(name)) size = 1;
  const ssize_t count = fail_or_pass_on(function, name, descriptor, bytes, size, offset...);
  if constexpr (!std::is_const_v<Bytes>) {
    if (count > 0 && status.st_nlink == 0 && setting("FAULT") == "damage" && is_due(name)) {
      static_cast<char*>(bytes)[count / 2] ^= 4;
    }
  }
  return count;
}

int open_at(int folder, const char* path, int flags, va_list rest) {
  const bool nameless = (flags & O_TMPFILE) == O_TMPFILE;
  const mode_t mode = nameless || (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
  if (nameless && !setting("LIKE_NFS").empty()) {
    errno = EOPNOTSUPP;
    return -1;
  }
  return fails("open") ? -1 : static_cast<int>(syscall(SYS_openat, folder, path, flags, mode));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved
extern "C" {

int open(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int descriptor = open_at(AT_FDCWD, path, flags, rest);
  va_end(rest);
  return descriptor;
}

int open64(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int descriptor = open_at(AT_FDCWD, path, flags, rest);
  va_end(rest);
  return descriptor;
}

int openat(int folder, const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int descriptor = open_at(folder, path, flags, rest);
  va_end(rest);
  return descriptor;
}

ssize_t read(int file, void* bytes, size_t size) {
  return transfer(read, "read", file, bytes, size);
}

ssize_t pread(int file, void* bytes, size_t size, off_t offset) {
  return transfer(pread, "pread", file, bytes, size, offset);
}

ssize_t write(int file, const void* bytes, size_t size) {
  return transfer(write, "write", file, bytes, size);
}

ssize_t pwrite(int file, const void* bytes, size_t size, off_t offset) {
  return transfer(pwrite, "pwrite", file, bytes, size, offset);
}

[[gnu::alias("pread")]] ssize_t pread64(int file, void* bytes, size_t size, off_t offset);
[[gnu::alias("pwrite")]] ssize_t pwrite64(int file, const void* bytes, size_t size, off_t offset);

void* mmap(void* address, size_t size, int protection, int flags, int file, off_t offset) noexcept {
  if ((flags & MAP_SHARED) != 0 && !setting("LIKE_FUSE").empty()) {
    errno = ENODEV;
    return MAP_FAILED;
  }
  return pass_on(mmap, "mmap", address, size, protection, flags, file, offset);
}

int fsync(int file) {
  struct stat status{};
  syscall(SYS_fstat, file, &status);
  if (S_ISDIR(status.st_mode) && !setting("LIKE_FUSE").empty()) {
    errno = EINVAL;
    return -1;
  }
  return fail_or_pass_on(fsync, "fsync", file);
}

int flock(int file, int how) noexcept { return fail_or_pass_on(flock, "flock", file, how); }
int fstat(int file, struct stat* status) noexcept {
  return fail_or_pass_on(fstat, "fstat", file, status);
}
int stat(const char* path, struct stat* status) noexcept {
  return fail_or_pass_on(stat, "stat", path, status);
}
int lstat(const char* path, struct stat* status) noexcept {
  return fail_or_pass_on(lstat, "lstat", path, status);
}
int fstatat(int folder, const char* path, struct stat* status, int flags) noexcept {
  return fail_or_pass_on(fstatat, "fstatat", folder, path, status, flags);
}
DIR* opendir(const char* path) { return fail_or_pass_on(opendir, "opendir", path); }
dirent* readdir(DIR* folder) { return fail_or_pass_on(readdir, "readdir", folder); }
int mkdir(const char* path, mode_t mode) noexcept {
  return fail_or_pass_on(mkdir, "mkdir", path, mode);
}
char* mkdtemp(char* path) noexcept { return fail_or_pass_on(mkdtemp, "mkdtemp", path); }
int rename(const char* from, const char* to) noexcept {
  return fail_or_pass_on(rename, "rename", from, to);
}
int unlinkat(int folder, const char* path, int flags) noexcept {
  return fail_or_pass_on(unlinkat, "unlinkat", folder, path, flags);
}

int renameat(int from_folder, const char* from, int to_folder, const char* to) noexcept {
  return renameat2(from_folder, from, to_folder, to, 0);
}

int renameat2(int from_folder, const char* from, int to_folder, const char* to,
              unsigned flags) noexcept {
  if (flags != 0 && !setting("LIKE_NFS").empty()) {
    errno = EINVAL;
    return -1;
  }
  return fail_or_pass_on(renameat2, "renameat2", from_folder, from, to_folder, to, flags);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
