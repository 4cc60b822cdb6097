#include "driver/cuda/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <system_error>

#include "driver/cuda/errors.h"
#include "support/descriptor.h"

namespace gyre::cuda {
namespace {

constexpr std::uintptr_t kWindowBytes = std::uintptr_t{1} << 32;

void check_system_call(bool succeeded, const char* complaint) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), complaint);
}

// The host may touch none of it at first, so that following a device pointer crashes at once.
bool map_window(driver::Device& device) {
  const Descriptor file(memfd_create("gyre", MFD_CLOEXEC), "device memory");
  const std::size_t size = device.shape().memory_bytes;
  check_system_call(ftruncate(file.number(), size) == 0, "cannot make a file for device memory");
  const bool shared = device.keep_memory_in(file);
  void* start = Memory::pointer_to(spec::kGlobalStart);
  check_system_call(
      mmap(start, size, PROT_NONE, MAP_SHARED | MAP_FIXED_NOREPLACE, file.number(), 0) == start,
      "cannot reserve the addresses of device memory");
  return shared;
}

}  // namespace

Memory::Memory(driver::Device& device) : device_(device), shares_pages_(map_window(device)) {}

std::byte* Memory::pointer_to(std::uint32_t address) {
  return reinterpret_cast<std::byte*>(spec::kHostWindow * kWindowBytes + address);
}

std::optional<std::uint32_t> Memory::address_of(const void* pointer) {
  const auto bits = reinterpret_cast<std::uintptr_t>(pointer);
  if (bits / kWindowBytes != spec::kHostWindow) return std::nullopt;
  return bits % kWindowBytes;
}

void* Memory::allocate(std::size_t size, cudaMemoryType type) {
  if (size == 0) return nullptr;
  driver::Allocation allocation = device_.allocate(size);
  const std::uint32_t address = allocation.address();
  Buffer buffer{address, size, type, std::move(allocation)};
  if (buffer.host_sees()) {
    const std::uint32_t before = address % getpagesize();
    check_system_call(
        mprotect(pointer_to(address - before), before + size, PROT_READ | PROT_WRITE) == 0,
        "cannot map managed memory");
    // The sanitizer sees none of the host's stores, so it must take these bytes as written.
    device_.fill(address, size, std::array{std::byte{0}});
  }
  buffers_.insert_or_assign(address, std::move(buffer));
  return pointer_to(address);
}

void Memory::add_variable(std::uint32_t address, std::size_t size) {
  buffers_.insert_or_assign(address, Buffer{address, size, cudaMemoryTypeDevice});
}

const Buffer* Memory::find(const void* pointer) const {
  const auto address = address_of(pointer);
  auto above = address ? buffers_.upper_bound(*address) : buffers_.begin();
  if (above == buffers_.begin()) return nullptr;
  const Buffer& buffer = (--above)->second;
  return *address - buffer.address < buffer.size ? &buffer : nullptr;
}

std::optional<std::uint32_t> Memory::locate(const void* pointer, std::size_t size) const {
  require(pointer != nullptr);
  const auto address = address_of(pointer);
  if (!address) return std::nullopt;
  const Buffer* buffer = find(pointer);
  require(buffer != nullptr && size <= buffer->size - (*address - buffer->address));
  return buffer->host_sees() && !shares_pages_ ? std::nullopt : address;
}

std::size_t Memory::used() const {
  std::size_t sum = 0;
  for (const auto& [address, buffer] : buffers_) sum += buffer.allocation.size();
  return sum;
}

void Memory::before_launch() {
  if (shares_pages_) return;
  for (const auto& [address, buffer] : buffers_) {
    if (buffer.host_sees()) device_.write(address, {pointer_to(address), buffer.size});
  }
}

void Memory::after_launch() {
  if (shares_pages_) return;
  for (const auto& [address, buffer] : buffers_) {
    if (buffer.host_sees()) device_.read(address, {pointer_to(address), buffer.size});
  }
}

}  // namespace gyre::cuda
