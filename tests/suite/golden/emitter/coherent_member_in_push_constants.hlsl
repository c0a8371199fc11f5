// A struct with a coherent member may also serve as push constants, whose loads take no scope.
// RUN: -fspv-target-env=vulkan1.3 -fspv-use-vulkan-memory-model
// CHECK: OpFunction
// CHECK-NOT: MakePointerVisible
// CHECK: OpStore {{.*}} MakePointerAvailable
struct State { globallycoherent uint flag; };
[[vk::push_constant]] State initial;
RWStructuredBuffer<State> states;

[numthreads(1, 1, 1)]
void main() { states[0].flag = initial.flag; }
