// RUN: -T lib_6_6 -fspv-target-env=universal1.5
export float twice(float x) { return 2 * x; }
// CHECK: OpCapability Linkage
// CHECK: OpDecorate %twice LinkageAttributes "twice" Export
