// A test is no export, takes no binding, and runs nothing, unless it is the entry point.
// RUN(MAIN):
// RUN(LIBRARY): -T lib_6_6 -default-linkage external -fspv-target-env=universal1.5
// RUN(TEST): -E second::counts
// RUN(WIDE): -E wide
RWStructuredBuffer<uint> Counted;
RWStructuredBuffer<uint> Out;

namespace first { [test] void counts() {} }
namespace second { [test] void counts() { static uint number = Counted.IncrementCounter(); Out[0] = number; } }
[test] [numthreads(8, 1, 1)] void wide(uint id : SV_GroupIndex) { Out[id] = 1; }

[shader("compute")] [numthreads(2, 1, 1)]
void main() { Out[0] = 1; }

// CHECK: OpMemoryModel
// MAIN-NOT: Counted
// MAIN: OpDecorate %Out Binding 1
// LIBRARY-NOT: LinkageAttributes
// TEST: OpEntryPoint GLCompute %counts "counts"
// TEST: LocalSize 1 1 1
// TEST: OpAtomicIAdd
// WIDE: LocalSize 8 1 1
