// Each allocation of a test is zeroed, has bounds of its own, and can be freed once.
// RUN: -fsanitize=all
// EXPECT Out: 0 5 0 0 0 7 0  1
#include "results.hlsli"

[numthreads(1, 1, 1)]
void main() {
    vk::BufferPointer<uint> small = vk::test::allocate<uint>(3), large = vk::test::allocate<uint>(1000);
    put(small[2]);
    small[2] = 5;
    put(small[2]);
    small[3] = 9;  // <- E0905
    put(small[3]);  // <- E0905
    small[large - small] = 9;  // <- E0905
    put(large[0]);

    vk::test::free(small);
    put(small[2]);  // <- E0905
    vk::test::free(small);  // <- E0905
    vk::test::free(large + 1);  // <- E0905
    vk::test::free(vk::BufferPointer<uint>(0));

    large[999] = 7;
    put(large[999]);
    put(*vk::test::allocate<uint>(0));  // <- E0905
    put((uint)(vk::test::allocate<double>(0) != nullptr));
}
