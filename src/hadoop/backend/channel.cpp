#include "hadoop/backend/channel.h"

#include <arpa/inet.h>
#include <fcntl.h>

#include "base/fail.h"
#include "base/units.h"

namespace quern {
namespace {

void append_size(std::string& bytes, size_t size) {
  const uint32_t big_endian = htonl(static_cast<uint32_t>(size));
  bytes.append(reinterpret_cast<const char*>(&big_endian), sizeof big_endian);
}

}  // namespace

Channel::Channel(File& from_shim, File& to_shim) : in_(from_shim), out_(to_shim) {
  // Fewer switches between the processes. It is fine if the system refuses.
  for (const File* pipe : {&in_, &out_}) fcntl(pipe->descriptor(), F_SETPIPE_SZ, kMiB);
}

Channel::Message Channel::ask(const std::vector<Str>& request) {
  try {
    std::string head;
    append_size(head, request.size());
    for (const Str field : request) {
      append_size(head, field.size());
      if (field.size() < 4 * kKiB) {
        head += field;
      } else {
        out_.write(std::exchange(head, {}));
        out_.write(field);
      }
    }
    out_.write(head);
  } catch (const ClosedPipe&) {
    throw Closed();
  }
  Message reply = receive();
  if (reply.at(0) != "ok") fail("Hadoop: {}", reply.at(1).substr(0, reply[1].find("\n\tat ")));
  reply.erase(reply.begin());
  return reply;
}

uint32_t Channel::receive_size() {
  uint32_t big_endian = 0;
  if (in_.read({reinterpret_cast<char*>(&big_endian), sizeof big_endian}) < sizeof big_endian) {
    throw Closed();
  }
  return ntohl(big_endian);
}

Channel::Message Channel::receive() {
  Message message(receive_size());
  for (std::string& field : message) {
    field.resize(receive_size());
    if (in_.read(field) < field.size()) throw Closed();
  }
  return message;
}

}  // namespace quern
