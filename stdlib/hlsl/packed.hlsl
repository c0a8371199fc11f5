// Four bytes in one word, the first in the low bits.

/// Widens the four unsigned `bytes` to 32 bits each, the lowest byte first.
uint4 unpack_u8u32(uint8_t4_packed bytes) {
    return ((uint4)(uint)bytes >> uint4(0, 8, 16, 24)) & 255;
}

/// Widens the four signed `bytes` to 32 bits each, the lowest byte first.
int4 unpack_s8s32(int8_t4_packed bytes) { return ((int4)(int)bytes << int4(24, 16, 8, 0)) >> 24; }

/// Widens the four unsigned `bytes` to 16 bits each, the lowest byte first.
vector<uint16_t, 4> unpack_u8u16(uint8_t4_packed bytes) {
    return (vector<uint16_t, 4>)unpack_u8u32(bytes);
}

/// Widens the four signed `bytes` to 16 bits each, the lowest byte first.
vector<int16_t, 4> unpack_s8s16(int8_t4_packed bytes) {
    return (vector<int16_t, 4>)unpack_s8s32(bytes);
}

/// Packs the low 8 bits of each component of `x` as unsigned bytes, the first in the lowest.
template <typename T> [[hlslc::generic("T", "i16 u16 i32 u32", "scalar")]]
uint8_t4_packed pack_u8(vector<T, 4> x) {
    uint4 bytes = ((uint4)x & 255) << uint4(0, 8, 16, 24);
    return (uint8_t4_packed)(bytes.x | bytes.y | bytes.z | bytes.w);
}

/// Packs the low 8 bits of each component of `x` as signed bytes, the first in the lowest.
template <typename T> [[hlslc::generic("T", "i16 u16 i32 u32", "scalar")]]
int8_t4_packed pack_s8(vector<T, 4> x) { return (int8_t4_packed)(uint)pack_u8(x); }

/// Limits each component of `x` to the range from 0 to 255, and packs them, the first lowest.
template <typename T> [[hlslc::generic("T", "i16 i32", "scalar")]]
uint8_t4_packed pack_clamp_u8(vector<T, 4> x) { return pack_u8(clamp(x, 0, 255)); }

/// Limits each component of `x` to the range from -128 to 127, and packs them, the first lowest.
template <typename T> [[hlslc::generic("T", "i16 i32", "scalar")]]
int8_t4_packed pack_clamp_s8(vector<T, 4> x) { return pack_s8(clamp(x, -128, 127)); }

/// Adds `addend` to the dot product of `x` and `y`, each read as four unsigned bytes.
[[hlslc::intrinsic("DotBytes")]] uint dot4add_u8packed(uint x, uint y, uint addend);
/// Adds `addend` to the dot product of `x` and `y`, each read as four signed bytes.
[[hlslc::intrinsic("DotBytes")]] int dot4add_i8packed(uint x, uint y, int addend);

/// Adds `addend` to the dot product of `x` and `y`, multiplying in 16 bits and adding in 32.
float dot2add(vector<float16_t, 2> x, vector<float16_t, 2> y, float addend) {
    float2 products = (float2)(x * y);
    return products.x + products.y + addend;
}

/// Swaps the red and blue of `color`, and scales 0 to 1 into the integers 0 to 255, unclamped.
int4 D3DCOLORtoUBYTE4(float4 color) { return (int4)(color.zyxw * 255.001953); }

namespace hlslc {

// The sum of the bytes' absolute differences, but for those whose reference is zero.
uint masked_difference(uint4 reference, uint source) {
    int4 differences = abs((int4)reference - (int4)unpack_u8u32((uint8_t4_packed)source));
    return (uint)dot(differences, (int4)(reference != 0));
}

}

/// Slides `reference` along the eight bytes of `source`, one byte a component, and adds to `addend`
/// the absolute differences of the bytes, leaving out those that are zero in `reference`.
uint4 msad4(uint reference, uint2 source, uint4 addend) {
    uint4 bytes = unpack_u8u32((uint8_t4_packed)reference);
    uint3 moved = source.x >> uint3(8, 16, 24) | source.y << uint3(24, 16, 8);
    return addend + uint4(hlslc::masked_difference(bytes, source.x),
                          hlslc::masked_difference(bytes, moved.x),
                          hlslc::masked_difference(bytes, moved.y),
                          hlslc::masked_difference(bytes, moved.z));
}
