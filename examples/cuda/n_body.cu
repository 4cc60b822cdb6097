// The pull of every body on every other. A block's threads fetch the bodies together.
#include "course.h"

constexpr int kBodies = 128, kBlock = 64;
constexpr float kSoftening = 0.01f;

// A body's mass is its `w`.
__global__ void accelerate(const float4* bodies, float* accelerations) {
  __shared__ float4 others[kBlock];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float4 own = bodies[i];
  float3 sum = make_float3(0, 0, 0);
  for (int first = 0; first < kBodies; first += kBlock) {
    others[threadIdx.x] = bodies[first + threadIdx.x];
    __syncthreads();
    for (const float4& other : others) {
      const float3 to = {other.x - own.x, other.y - own.y, other.z - own.z};
      const float closeness = rsqrtf(to.x * to.x + to.y * to.y + to.z * to.z + kSoftening);
      const float pull = other.w * closeness * closeness * closeness;
      sum = {sum.x + pull * to.x, sum.y + pull * to.y, sum.z + pull * to.z};
    }
    __syncthreads();
  }
  reinterpret_cast<float3*>(accelerations)[i] = sum;
}

int main() {
  const auto bodies = random_values<float>(4 * kBodies, 1);
  DeviceArray<float> device_bodies(bodies), accelerations(3 * kBodies);
  accelerate<<<kBodies / kBlock, kBlock>>>((float4*)(float*)device_bodies, accelerations);

  std::vector<float> expected(3 * kBodies);
  for (int i = 0; i < kBodies; ++i) {
    for (int j = 0; j < kBodies; ++j) {
      double to[3], square = kSoftening;
      for (int axis = 0; axis < 3; ++axis) {
        to[axis] = bodies[4 * j + axis] - bodies[4 * i + axis];
        square += to[axis] * to[axis];
      }
      for (int axis = 0; axis < 3; ++axis) {
        expected[3 * i + axis] += bodies[4 * j + 3] * to[axis] / pow(square, 1.5);
      }
    }
  }
  verify("n-body", accelerations.values(), expected, 1e-3);
}
