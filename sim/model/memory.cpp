// Maps device memory from the host's kernel, and checks accesses to it.
#include "sim/model/memory.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <stdexcept>
#include <system_error>

#include "spec/spec.h"

namespace gyre::sim {

LazyBytes::LazyBytes(std::size_t size, int file) {
  if (size == 0) return;
  void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                     file < 0 ? MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE : MAP_SHARED, file, 0);
  if (pages == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(),
                            fmt::format("cannot map {} bytes of simulated memory", size));
  }
  pages_ = {static_cast<std::byte*>(pages), Unmap{size}};
}

void LazyBytes::Unmap::operator()(std::byte* pages) const { munmap(pages, size); }

bool Memory::contains(std::uint32_t address, std::size_t size) const {
  return address >= spec::kGlobalStart && size <= bytes_.size() &&
         address - spec::kGlobalStart <= bytes_.size() - size;
}

std::byte* Memory::find(std::uint32_t address, std::size_t size) const {
  if (!contains(address, size)) {
    throw std::out_of_range(
        fmt::format("{} bytes at {:#010x} are outside device memory", size, address));
  }
  return bytes_.data() + (address - spec::kGlobalStart);
}

std::span<std::byte> Memory::bytes(std::uint32_t address, std::size_t size) {
  return {find(address, size), size};
}

std::span<const std::byte> Memory::bytes(std::uint32_t address, std::size_t size) const {
  return {find(address, size), size};
}

void Memory::read(std::uint32_t address, std::span<std::byte> into) const {
  std::copy_n(find(address, into.size()), into.size(), into.data());
}

void Memory::write(std::uint32_t address, std::span<const std::byte> from) {
  std::copy_n(from.data(), from.size(), find(address, from.size()));
}

}  // namespace gyre::sim
