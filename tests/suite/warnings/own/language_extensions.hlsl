// RUN: -Wdxc-compat -WX -fspv-target-env=vulkan1.3 -enable-16bit-types
namespace outer::inner { static const int sizes[2] = {1, 2}; } // <- W0305
namespace brief = outer::inner; // <- W0305
static_assert(true, "holds"); // <- W0305
enum Bit { First = 1 };
struct Pair {
public: // <- W0305
    typedef float Real; // <- W0305
    float a, b;
    float sum() const { return a + b; } // <- W0305
    operator float() { return a; } // <- W0305
};
struct Flags { bool is_set : 1; };
Pair operator+(Pair x, Pair y) { return x; } // <- W0305
Pair make() { return {1, 2}; } // <- W0305
float head(float values[]) { return values[0]; } // <- W0305
RWStructuredBuffer<float> data;
RWByteAddressBuffer arena;
[[vk::constant_id(0)]] const uint width = 1;

[numthreads(width, 1, 1)] // <- W0305
void main(uint i : SV_GroupID) {
    volatile float kept = 1; // <- W0305
    float3 v(1, 2, 3); // <- W0305
    float cells[brief::sizes[1]] = {1, 2}; // <- W0305
    Pair zeros = Pair(); // <- W0305
    Pair either = i ? zeros : make(); // <- W0305
    Pair picked = select(i > 0, zeros, either); // <- W0305
    bool any_set = false;
    any_set += i; // <- W0305
    uint shifted = First << i; // <- W0305
    uint cast = unsigned(i); // <- W0305
    Flags flags = (Flags)0;
    flags.is_set = true; // <- W0305
    data[0] = firstbithigh((uint64_t)i); // <- W0305
    data[1] = firstbithigh(i) + firstbitlow(8) + asfloat(i) + asuint((float)(half)i) + WaveActiveBitOr(i);
    data[2] = asuint((half)i); // <- W0305
    data[3] = WaveActiveBitOr((int)i); // <- W0305
    data[4] = AddUint64(i.xx, i.xx).x; // <- W0305
    arena.InterlockedAdd64(0, 1); // <- W0305
    arena.InterlockedAdd(8, 1);
    assert(i > 0); // <- W0305
    switch (i) {
    case 0: float first = 1;
    case 1: break; // <- W0305
    }
}
[test] void allocates() { vk::BufferPointer<uint> one = vk::test::allocate<uint>(1); } // <- W0305
