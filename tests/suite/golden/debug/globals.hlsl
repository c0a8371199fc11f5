// Groupshared memory is shown as it is, and a static through a copy that gets each of its values.
// RUN: -fspv-debug=vulkan
// RUN: -fspv-debug=vulkan -fspv-target-env=vulkan1.3 -O0
RWStructuredBuffer<uint> Data;
static uint total;
groupshared uint tile[4];

void add(inout uint sum, uint term) { sum += term; }

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    total = 5;
    add(total, id);
    tile[id] = total;
    GroupMemoryBarrierWithGroupSync();
    Data[id] = tile[3 - id];
}
// CHECK-DAG: [[TOTAL:%\d+]] = OpString "total"
// CHECK-DAG: [[TILE:%\d+]] = OpString "tile"
// CHECK: [[COPY:%\d+]] = OpVariable %_ptr_Private_uint Private
// CHECK: DebugGlobalVariable [[TOTAL]] {{.*}} [[COPY]]
// CHECK: DebugGlobalVariable [[TILE]] {{.*}} %tile
// CHECK: OpStore [[COPY]] %uint_0
// CHECK: OpStore [[COPY]] %uint_5
// CHECK: [[SUM:%\d+]] = OpIAdd
// CHECK: OpStore [[COPY]] [[SUM]]
