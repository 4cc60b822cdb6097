// A block loads a tile of each matrix into shared memory, where every element is used kTile times.
#include "course.h"

constexpr int kTile = 32;

struct Matrix {
  int rows, columns;
  float* elements;

  __device__ bool has(int row, int column) const { return row < rows && column < columns; }
  __device__ float& at(int row, int column) const { return elements[row * columns + column]; }
};

__global__ void multiply(Matrix a, Matrix b, Matrix product) {
  __shared__ float tile_a[kTile][kTile], tile_b[kTile][kTile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * kTile + y, column = blockIdx.x * kTile + x;
  float sum = 0;
  for (int start = 0; start < a.columns; start += kTile) {
    tile_a[y][x] = a.has(row, start + x) ? a.at(row, start + x) : 0;
    tile_b[y][x] = b.has(start + y, column) ? b.at(start + y, column) : 0;
    __syncthreads();
    for (int k = 0; k < kTile; ++k) sum += tile_a[y][k] * tile_b[k][x];
    __syncthreads();
  }
  if (product.has(row, column)) product.at(row, column) = sum;
}

int main() {
  const int rows = 30, inner = 50, columns = 40;
  const auto a = random_values<float>(rows * inner, 1),
             b = random_values<float>(inner * columns, 1);
  DeviceArray<float> device_a(a), device_b(b), product(rows * columns);
  const dim3 grid(blocks_for(columns, kTile), blocks_for(rows, kTile));
  multiply<<<grid, dim3(kTile, kTile)>>>({rows, inner, device_a}, {inner, columns, device_b},
                                         {rows, columns, product});

  std::vector<float> expected(rows * columns);
  for (int i = 0; i < rows * columns; ++i) {
    for (int k = 0; k < inner; ++k) {
      expected[i] += a[i / columns * inner + k] * b[k * columns + i % columns];
    }
  }
  verify("matrix product", product.values(), expected, 1e-5);
}
