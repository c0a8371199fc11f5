// RUN: -T lib_6_6 -fspv-target-env=vulkan1.3
export float twice(float x) { return 2 * x; }
