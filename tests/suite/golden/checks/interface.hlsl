// The checks add two constants, and no binding, no 64-bit integer and no `Aliased` to a buffer.
// RUN(DEFAULT): -fsanitize=all
// RUN(MOVED): -fsanitize=bounds -fsanitize-ids 7 3 -fspv-extension=SPV_KHR_multiview
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) { Out[id] = 1; }

// CHECK-NOT: Int64
// CHECK-NOT: Aliased
// CHECK: OpDecorate %Out Binding 0
// CHECK-NOT: {{Aliased|Binding}}
// DEFAULT: report_buffer_low SpecId 65000
// DEFAULT: report_buffer_high SpecId 65001
// MOVED: report_buffer_low SpecId 7
// MOVED: report_buffer_high SpecId 3
