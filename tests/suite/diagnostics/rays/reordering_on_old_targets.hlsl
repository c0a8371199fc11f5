// RUN: -T lib_6_9 -fspv-target-env=vulkan1.1
[shader("raygeneration")]
void main() { dx::MaybeReorderThread(1, 1); }
