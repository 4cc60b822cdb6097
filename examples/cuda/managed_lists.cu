// Managed memory has the same addresses on both sides, so a kernel can rearrange the host's lists.
#include "course.h"

constexpr int kLists = 64;

struct Node {
  int value;
  Node* next;
};

__global__ void reverse(Node** heads) {
  Node* reversed = nullptr;
  for (Node* node = heads[threadIdx.x]; node != nullptr;) {
    Node* const rest = node->next;
    node->next = reversed;
    reversed = node;
    node = rest;
  }
  heads[threadIdx.x] = reversed;
}

int main() {
  Node **heads, *nodes;
  CHECK(cudaMallocManaged(&heads, kLists * sizeof(Node*)));
  CHECK(cudaMallocManaged(&nodes, kLists * kLists * sizeof(Node)));
  // Each new node goes in front, so the kernel restores the order in which they came.
  std::vector<int> expected;
  Node* unused = nodes;
  for (int list = 0; list < kLists; ++list) {
    heads[list] = nullptr;
    for (int count = 0; count < list % 10; ++count) {
      expected.push_back(rand());
      *unused = {expected.back(), heads[list]};
      heads[list] = unused++;
    }
  }
  reverse<<<1, kLists>>>(heads);
  CHECK(cudaDeviceSynchronize());

  std::vector<int> found;
  for (int list = 0; list < kLists; ++list) {
    for (const Node* node = heads[list]; node != nullptr; node = node->next)
      found.push_back(node->value);
  }
  verify("managed lists", found, expected);
  CHECK(cudaFree(nodes));
  CHECK(cudaFree(heads));
}
