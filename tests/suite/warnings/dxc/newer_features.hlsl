// RUN: -T lib_6_9 -fspv-target-env=vulkan1.3
template <typename T> static const T one = 1; // <- W0371
void bump(groupshared uint cell) { cell++; } // <- W0372
globallycoherent reordercoherent RWByteAddressBuffer arena; // <- W0363
[numthreads(1, 1, 1)] void forgotten() {} // <- W0362
[shader("compute")] [numthreads(1, 1, 1)] void main() {}
