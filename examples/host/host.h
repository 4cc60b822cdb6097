// The little of OpenCL's C API that the examples, benchmarks and kernel tests need, with RAII and
// exceptions. Nothing here is particular to Gyre.
#pragma once

#include <CL/cl.h>

#include <chrono>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "examples/host/picture.h"

namespace host {

// The text of a file that CMake's gyre_embed_kernels() put into this program, by its name.
std::string embedded(std::string_view name);

class Error : public std::runtime_error {
 public:
  Error(cl_int code, const std::string& what) : std::runtime_error(what), code_(code) {}
  [[nodiscard]] cl_int code() const { return code_; }

 private:
  cl_int code_;
};

// The launch was accepted, but its event ended with an error.
struct LaunchFailed : Error {
  using Error::Error;
};

// Throws Error unless `status` is CL_SUCCESS.
void check(cl_int status, const std::string& call);

template <class Object>
using Handle = std::shared_ptr<std::remove_pointer_t<Object>>;

using Program = Handle<cl_program>;

template <class T>
struct Buffer {
  Handle<cl_mem> memory;
  std::size_t count{};
};

// Two dimensions of 8-bit RGBA.
struct Image {
  Handle<cl_mem> memory;
  int width{};
  int height{};
};

// A `local` pointer argument with room for `count` elements.
template <class T>
struct Local {
  std::size_t count{};
};

// Refers to a kernel's argument for the length of one call.
class Argument {
 public:
  template <class T>
    requires std::is_trivially_copyable_v<T>
  Argument(const T& value) : size_(sizeof(T)), value_(&value) {}
  template <class T>
  Argument(const Buffer<T>& buffer) : memory_(buffer.memory.get()) {}
  Argument(const Image& image) : memory_(image.memory.get()) {}
  template <class T>
  Argument(const Local<T>& local) : size_(local.count * sizeof(T)) {}

  void set(cl_kernel kernel, cl_uint index) const;

 private:
  std::size_t size_{};
  const void* value_{};
  cl_mem memory_{};
};

// A kernel of the program, with its arguments set.
Handle<cl_kernel> with_arguments(const Program& program, const std::string& kernel_name,
                                 std::initializer_list<Argument> arguments);

// One number per dimension. Without `group`, the driver chooses.
struct Range {
  std::vector<std::size_t> items;
  std::vector<std::size_t> group{};
  std::vector<std::size_t> offset{};
};

// A new context and queue on the first device of the first platform.
class Device {
 public:
  Device();

  template <class T>
  [[nodiscard]] T info(cl_device_info name) const {
    T value{};
    query(name, sizeof value, &value);
    return value;
  }
  [[nodiscard]] std::string text(cl_device_info name) const;
  [[nodiscard]] std::size_t max_group() const;
  [[nodiscard]] cl_command_queue queue() const { return queue_.get(); }

  [[nodiscard]] Program build(const std::string& source, const std::string& options = "") const;
  [[nodiscard]] Program build_spirv(const std::string& module) const;

  template <class T>
  [[nodiscard]] Buffer<T> allocate(std::size_t count) const {
    return {create_buffer(count * sizeof(T), nullptr), count};
  }
  template <class T>
  [[nodiscard]] Buffer<T> upload(const std::vector<T>& values) const {
    return {create_buffer(values.size() * sizeof(T), values.data()), values.size()};
  }
  template <class T>
  [[nodiscard]] std::vector<T> download(const Buffer<T>& buffer) const {
    std::vector<T> values(buffer.count);
    read_buffer(buffer.memory.get(), values.size() * sizeof(T), values.data());
    return values;
  }

  [[nodiscard]] Image upload_image(const Picture& picture) const;
  [[nodiscard]] Picture download(const Image& image) const;

  // Waits for the kernel to end, and returns how long it took by the device's own timer.
  std::chrono::nanoseconds run(const Program& program, const std::string& kernel_name,
                               const Range& range, std::initializer_list<Argument> arguments) const;

 private:
  [[nodiscard]] Program built(Program program, const std::string& options) const;
  void query(cl_device_info name, std::size_t size, void* into) const;
  [[nodiscard]] Handle<cl_mem> create_buffer(std::size_t size, const void* contents) const;
  void read_buffer(cl_mem memory, std::size_t size, void* into) const;

  cl_device_id device_{};
  Handle<cl_context> context_;
  Handle<cl_command_queue> queue_;
};

}  // namespace host
