// Both forms have the same offsets and strides. Only the extension's computes with whole vectors.
// RUN(PIECES): -T cs_6_9 -enable-16bit-types -fspv-target-env=vulkan1.3
// RUN(NATIVE): -T cs_6_9 -enable-16bit-types -fspv-target-env=vulkan1.3 -fspv-extension=SPV_EXT_long_vector
struct Record { half first; vector<half, 9> halves; vector<float, 6> floats; vector<double, 5> doubles; };
RWStructuredBuffer<Record> Records;

[numthreads(1, 1, 1)]
void main() { Records[0].floats = sqrt(Records[1].floats * Records[2].floats); }

// PIECES-NOT: LongVector
// NATIVE: OpCapability LongVectorEXT
// NATIVE: OpExtension "SPV_EXT_long_vector"
// CHECK-DAG: OpMemberDecorate %Record 1 Offset 16
// CHECK-DAG: OpMemberDecorate %Record 2 Offset 48
// CHECK-DAG: OpMemberDecorate %Record 3 Offset 96
// CHECK-DAG: ArrayStride 160
// PIECES: [[FOUR:%\w+]] = OpFMul %v4float
// PIECES: [[TWO:%\w+]] = OpFMul %v2float
// PIECES-NEXT: Sqrt [[FOUR]]
// PIECES-NEXT: Sqrt [[TWO]]
// NATIVE: [[WHOLE:%\w+]] = OpFMul %v6float
// NATIVE-NEXT: Sqrt [[WHOLE]]
// NATIVE-NEXT: OpAccessChain
// NATIVE-NEXT: OpStore
