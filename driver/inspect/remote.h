// The packets of GDB's remote serial protocol, on a connected socket.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/descriptor.h"

namespace gyre::driver {

class Remote {
 public:
  static constexpr std::size_t kMostBytes = 16384;  // Of a packet.

  explicit Remote(int socket) : socket_(socket, "the debugger's socket") {}

  // Nothing once GDB has gone.
  std::optional<std::string> receive();
  void send(std::string_view packet);
  // Whether the user has pressed Ctrl-C, or GDB has gone. It does not wait.
  bool is_interrupted();

 private:
  bool read_more();
  void write(std::string_view bytes);

  Descriptor socket_;
  std::string unread_;
};

std::string to_hex(std::string_view bytes);
// Nothing for text that is not pairs of hexadecimal digits.
std::optional<std::string> from_hex(std::string_view text);

}  // namespace gyre::driver
