// The validator holds each target to its own rule on where an explicit layout may appear.
// RUN: -fspv-target-env=vulkan1.0
// RUN: -fspv-target-env=vulkan1.1spirv1.4
// RUN: -fspv-target-env=vulkan1.3 -fvk-use-dx-layout
// CHECK-DAG: OpVariable {{%\w+}} Workgroup
// CHECK-DAG: OpVariable {{%\w+}} Private
// CHECK-DAG: OpVariable {{%\w+}} Function
struct Inner { bool flag; float2x3 reals[2]; int2x2 integers; uint bits : 3; };
struct Outer { Inner inner[2]; vk::BufferPointer<Outer> link; float1x3 row; bool3 flags; };
ConstantBuffer<Outer> Constants;
TextureBuffer<Outer> Table;
RWStructuredBuffer<Outer> Structured;
RWByteAddressBuffer Bytes;
static Outer kept;
groupshared Outer tile[2];
[noinline] Outer exchange(inout Outer place) { Outer old = place; place = kept; return old; }

[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Outer locals[2] = { Constants, Table };
    tile[id] = locals[id];
    kept = tile[1];
    *kept.link = exchange(Structured[id]);
    Bytes.Store(0, id ? kept.link[3] : Bytes.Load<Outer>(8));
}
