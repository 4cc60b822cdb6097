// A plain OpenCL program for trying out kernels. It launches kernels of the form
//   kernel void NAME(global int* out, global int* in, local int* scratch, int n)
// on buffers of n = ITEMS words, with in[i] = i, and prints a checksum of `out`.
//
// Usage: gyre-launch FILE.cl ITEMS GROUP KERNEL...
// A KERNEL of "--release" or "--read-only" does that to `in`.
#include <fstream>
#include <iostream>
#include <numeric>
#include <span>
#include <utility>

#include "examples/host/host.h"

int main(int argc, char** argv) try {
  std::ifstream file(argc > 4 ? argv[1] : "");
  if (!file)
    throw std::runtime_error("give a file that exists: gyre-launch FILE.cl ITEMS GROUP KERNEL...");
  const host::Device device;
  const host::Program program = device.build({std::istreambuf_iterator<char>(file), {}});
  const std::size_t items = std::stoul(argv[2]);
  const std::size_t group = std::stoul(argv[3]);
  std::vector<int> words(items);
  const auto out = device.upload(words);
  std::iota(words.begin(), words.end(), 0);
  const auto whole = device.upload(words);
  auto in = device.upload(words);

  bool releases = false;
  for (const std::string name : std::span(argv, argc).subspan(4)) {
    if (name == "--release") {
      releases = true;
    } else if (name == "--read-only") {
      const cl_buffer_region all{0, items * sizeof(int)};
      in.memory = {clCreateSubBuffer(whole.memory.get(), CL_MEM_READ_ONLY,
                                     CL_BUFFER_CREATE_TYPE_REGION, &all, nullptr),
                   clReleaseMemObject};
    } else {
      const auto kernel = host::with_arguments(
          program, name, {out, in, host::Local<int>{group}, static_cast<int>(items)});
      if (std::exchange(releases, false)) in = {};
      host::check(clEnqueueNDRangeKernel(device.queue(), kernel.get(), 1, nullptr, &items, &group,
                                         0, nullptr, nullptr),
                  "clEnqueueNDRangeKernel");
      clFinish(device.queue());
    }
  }
  std::uint32_t sum = 0;
  for (const int word : device.download(out)) sum = sum * 31 + word;
  std::cout << sum << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
