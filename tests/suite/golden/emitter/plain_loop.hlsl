// The test is in the header, and the body is the continue target.
RWStructuredBuffer<uint> words;

[numthreads(1, 1, 1)]
void main(uint count : SV_DispatchThreadID) {
    for (uint i = 0; i < count; ++i) words[i] = i;
}
// CHECK: OpBranch [[HEADER:%\w+]]
// CHECK: OpLoopMerge [[MERGE:%\w+]] [[BODY:%\w+]] None
// CHECK-NEXT: OpBranchConditional {{%\w+}} [[BODY]] [[MERGE]]
// CHECK-NOT: OpBranch
// CHECK: OpBranch [[HEADER]]
// CHECK-NEXT: [[MERGE]] = OpLabel
// CHECK-NEXT: OpReturn
