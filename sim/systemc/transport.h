// One blocking TLM-2.0 transaction.
#pragma once

#include <cstdint>
#include <span>
#include <tlm>

namespace gyre::systemc {

struct Reply {
  sc_core::sc_time delay;
  bool failed;
};

// `enables` is null, or has a byte for each of `data`.
Reply transact(auto& socket, tlm::tlm_command command, std::uint64_t address,
               std::span<std::byte> data, unsigned char* enables = nullptr) {
  tlm::tlm_generic_payload payload;
  payload.set_command(command);
  payload.set_address(address);
  payload.set_data_ptr(reinterpret_cast<unsigned char*>(data.data()));
  payload.set_data_length(data.size());
  payload.set_streaming_width(data.size());
  payload.set_byte_enable_ptr(enables);
  payload.set_byte_enable_length(enables != nullptr ? data.size() : 0);
  sc_core::sc_time delay;
  socket->b_transport(payload, delay);
  return {delay, payload.is_response_error()};
}

}  // namespace gyre::systemc
