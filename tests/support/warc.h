#pragma once

#include <string>

namespace quern::test {

inline std::string warc_record(const std::string& type, const std::string& url,
                               const std::string& content_type, const std::string& block) {
  return "WARC/1.1\r\nWARC-Type: " + type + "\r\nWARC-Target-URI: " + url +
         "\r\nContent-Type: " + content_type +
         "\r\nContent-Length: " + std::to_string(block.size()) + "\r\n\r\n" + block + "\r\n\r\n";
}

// `fields` are those of the HTTP header, with no line end after the last.
inline std::string warc_response(const std::string& url, const std::string& body,
                                 const std::string& fields = "Content-Type: text/html") {
  return warc_record("response", url, "application/http; msgtype=response",
                     "HTTP/1.1 200 OK\r\n" + fields + "\r\n\r\n" + body);
}

}  // namespace quern::test
