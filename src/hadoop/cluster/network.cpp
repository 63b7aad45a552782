#include "hadoop/cluster/network.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <netdb.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <format>

#include "base/fail.h"
#include "os/text_file.h"

namespace quern::cluster {
namespace {

File open_socket() {
  const int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  if (descriptor < 0) fail_errno("cannot open a socket");
  return {descriptor, "a socket"};
}

// An ordinary user may make the other namespaces inside a user namespace. The ids stay the same.
void enter_user_namespace() {
  const uid_t user = geteuid();
  const gid_t group = getegid();
  if (unshare(CLONE_NEWUSER) != 0) fail_errno("cannot make a user namespace");
  write_text("/proc/self/setgroups", "deny");
  write_text("/proc/self/uid_map", std::format("{0} {0} 1", user));
  write_text("/proc/self/gid_map", std::format("{0} {0} 1", group));
}

void enter_network_namespace() {
  constexpr int kKinds = CLONE_NEWNET | CLONE_NEWUTS;
  if (unshare(kKinds) == 0) return;
  enter_user_namespace();
  if (unshare(kKinds) != 0) fail_errno("cannot make a network namespace");
}

void set_up_loopback() {
  ifreq loopback{.ifr_ifrn = {"lo"}};
  loopback.ifr_flags = IFF_UP;
  if (ioctl(open_socket().descriptor(), SIOCSIFFLAGS, &loopback) != 0) {
    fail_errno("cannot bring up the loopback interface");
  }
  // Hadoop looks up the host's name, whose real address is out of reach now.
  constexpr std::string_view kName = "localhost";
  if (sethostname(kName.data(), kName.size()) != 0) fail_errno("cannot set the host's name");
}

}  // namespace

void enter_private_network() {
  try {
    enter_network_namespace();
    set_up_loopback();
  } catch (const Error& error) {
    fail(
        "{}\nThe cluster needs a private network, because YARN runs the code of anyone who can "
        "reach it. Containers and some systems forbid the namespaces for one (see the sysctls "
        "user.max_user_namespaces and kernel.apparmor_restrict_unprivileged_userns). Allow them, "
        "or, if you trust everyone who can reach this machine, use --host-network.",
        error.what());
  }
}

std::vector<std::shared_ptr<const File>> namespaces_of(pid_t pid) {
  std::vector<std::shared_ptr<const File>> namespaces;
  for (const char* kind : {"user", "net", "uts"}) {  // the first gives the right to the others
    auto theirs = std::make_shared<File>(File::open(std::format("/proc/{}/ns/{}", pid, kind)));
    const File ours = File::open(std::format("/proc/self/ns/{}", kind));
    if (theirs->status().st_ino != ours.status().st_ino) namespaces.push_back(std::move(theirs));
  }
  return namespaces;
}

std::string address_facing(const std::string& host) {
  const addrinfo wanted{.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), "9", &wanted, &found)) {
    fail("cannot find the host {}: {}", host, gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);

  // Connecting a datagram socket only chooses the route.
  const File probe = open_socket();
  sockaddr_in ours{};
  socklen_t size = sizeof ours;
  if (connect(probe.descriptor(), found->ai_addr, found->ai_addrlen) != 0 ||
      getsockname(probe.descriptor(), reinterpret_cast<sockaddr*>(&ours), &size) != 0) {
    fail_errno("cannot reach {}", host);
  }
  return inet_ntoa(ours.sin_addr);
}

}  // namespace quern::cluster
