// Runs the kernel of saxpy.c through the C++ API.
#include <gyre/gyre.h>

#include <iostream>

int main(int argc, char** argv) try {
  const unsigned n = 1000;
  gyre::Program program(argc > 1 ? argv[1] : "saxpy.elf");
  const gyre::Buffer<float> x(std::vector(n, 3.0F));
  const gyre::Buffer<float> y(std::vector(n, 1.0F));
  if (const auto cycles = program.run("saxpy", {n}, 2.0F, x, y))
    std::cout << *cycles << " cycles\n";

  const bool right = y.values() == std::vector(n, 7.0F);
  std::cout << (right ? "right\n" : "wrong\n");
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
