// RUN: -T as_6_6 -fspv-target-env=vulkan1.1
struct Payload { bool flags[3000000]; };
groupshared Payload sent;

[numthreads(1, 1, 1)]
void main() { DispatchMesh(1, 1, 1, sent); }
