// The far side of the GPU's memory port.
#include "sim/rtl/memory_port.h"

namespace gyre::sim {

MemoryPort::MemoryPort(const Config& config, unsigned row_bytes, MemoryTarget& memory,
                       std::uint32_t disturbance)
    : row_bytes_(row_bytes),
      line_bytes_(config.number("line_size")),
      memory_(memory),
      disturbance_(disturbance) {}

void MemoryPort::tick(const MemoryRequest& request, MemoryResponse& response) {
  if (request.valid && response.ready && request.write) {
    writes_due_.push_back(memory_.write(now_, request, row_bytes_) + disturbance_.delay());
  } else if (request.valid && response.ready) {
    read(request);
  }
  ++now_;
  response.ready = memory_.ready(now_) && !disturbance_.stalls();
  response.written = !writes_due_.empty() && writes_due_.front() <= now_;
  if (response.written) writes_due_.pop_front();
  response.valid = !reads_.empty() && reads_.front().due <= now_ && !disturbance_.stalls();
  if (response.valid) reply(response);
}

void MemoryPort::read(const MemoryRequest& request) {
  Read read{0, request.id, {}};
  read.due = memory_.read(now_, request.address, std::span(read.data).first(line_bytes_)) +
             disturbance_.delay();
  auto place = reads_.end();
  if (disturbance_.active()) {
    // A line that has begun to come back is not interrupted.
    place = std::ranges::upper_bound(reads_.begin() + (bytes_replied_ > 0 ? 1 : 0), place, read.due,
                                     {}, &Read::due);
  }
  reads_.insert(place, read);
}

void MemoryPort::reply(MemoryResponse& response) {
  const Read& first = reads_.front();
  response.id = first.id;
  std::copy_n(first.data.begin() + bytes_replied_, row_bytes_, response.data.begin());
  bytes_replied_ = (bytes_replied_ + row_bytes_) % line_bytes_;
  if (bytes_replied_ == 0) reads_.pop_front();
}

}  // namespace gyre::sim
