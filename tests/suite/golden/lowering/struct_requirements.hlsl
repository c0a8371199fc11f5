// What a struct asks for holds once a variable has its type, even if nothing is left of it.
// CHECK-NOT: OpCapability Geometry
// CHECK: OpCapability Int64
// CHECK-NEXT: OpCapability ShaderClockKHR
// CHECK-NEXT: OpExtension "SPV_KHR_shader_clock"
struct Inner {
    [[vk::ext_capability(5055), vk::ext_extension("SPV_KHR_shader_clock")]] uint ticks;
};
struct [[vk::ext_capability(11)]] Outer { Inner inner[1]; };
struct Unused { [[vk::ext_capability(2)]] uint field; };
RWStructuredBuffer<uint> Data;

[numthreads(1, 1, 1)]
void main() {
    Outer outer = { Data[0] };
    Data[1] = outer.inner[0].ticks;
}
