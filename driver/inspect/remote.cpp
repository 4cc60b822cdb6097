#include "driver/inspect/remote.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <charconv>
#include <numeric>
#include <span>

namespace gyre::driver {
namespace {

std::string checksum_of(std::string_view body) {
  return fmt::format("{:02x}", std::accumulate(body.begin(), body.end(), 0U) % 256);
}

}  // namespace

bool Remote::read_more() try {
  return socket_.read_some(unread_);
} catch (const std::system_error&) {
  return false;
}

// A failure shows at the next read, and must not raise SIGPIPE in the program.
void Remote::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent =
        TEMP_FAILURE_RETRY(::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (sent < 0) return;
    bytes.remove_prefix(sent);
  }
}

std::optional<std::string> Remote::receive() {
  while (true) {
    unread_.erase(0, unread_.find('$'));
    if (const std::size_t end = unread_.find('#');
        end != unread_.npos && end + 3 <= unread_.size()) {
      std::string body = unread_.substr(1, end - 1);
      const bool whole = unread_.substr(end + 1, 2) == checksum_of(body);
      unread_.erase(0, end + 3);
      write(whole ? "+" : "-");
      if (whole) return body;
    } else if (unread_.size() > 2 * kMostBytes || !read_more()) {
      return std::nullopt;
    }
  }
}

void Remote::send(std::string_view packet) {
  std::string body;
  for (const char letter : packet) {
    const bool special = std::string_view("$#}*").find(letter) != std::string_view::npos;
    body += special ? std::string{'}', static_cast<char>(letter ^ 0x20)} : std::string{letter};
  }
  write('$' + body + '#' + checksum_of(body));
}

bool Remote::is_interrupted() {
  pollfd waiting{socket_.number(), POLLIN, 0};
  if (poll(&waiting, 1, 0) > 0 && !read_more()) return true;
  return std::erase(unread_, '\3') != 0;
}

std::string to_hex(std::string_view bytes) {
  return fmt::format("{:02x}", fmt::join(std::as_bytes(std::span(bytes)), ""));
}

std::optional<std::string> from_hex(std::string_view text) {
  std::string bytes;
  for (; text.size() >= 2; text.remove_prefix(2)) {
    unsigned char byte = 0;
    const std::array digits{text[0], text[1]};
    if (std::from_chars(digits.begin(), digits.end(), byte, 16).ptr != digits.end()) break;
    bytes += static_cast<char>(byte);
  }
  return text.empty() ? std::optional(bytes) : std::nullopt;
}

}  // namespace gyre::driver
