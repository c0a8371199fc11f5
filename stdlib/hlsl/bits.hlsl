// Counting, finding and reinterpreting bits.

template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("CountBits")]]
hlslc::Shaped<uint, T> countbits(T x);

template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("ReverseBits")]]
T reversebits(T x);

template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("FindHighBit")]]
hlslc::Shaped<uint, T> firstbithigh(T x);

template <typename T> [[hlslc::generic("T", "int"), hlslc::intrinsic("FindLowBit")]]
hlslc::Shaped<uint, T> firstbitlow(T x);

// A 64-bit argument is listed so that it is refused, and does not lose bits on its way in.
template <typename T>
[[hlslc::generic("T", "i32 u32 f32 i64 u64 f64"), hlslc::intrinsic("Bitcast")]]
hlslc::Shaped<float, T> asfloat(T x);

template <typename T>
[[hlslc::generic("T", "i32 u32 f32 i64 u64 f64"), hlslc::intrinsic("Bitcast")]]
hlslc::Shaped<int, T> asint(T x);

template <typename T>
[[hlslc::generic("T", "i32 u32 f32 i64 u64 f64"), hlslc::intrinsic("Bitcast")]]
hlslc::Shaped<uint, T> asuint(T x);

template <typename T> [[hlslc::generic("T", "i16 u16 f16"), hlslc::intrinsic("Bitcast")]]
hlslc::Shaped<float16_t, T> asfloat16(T x);

template <typename T> [[hlslc::generic("T", "i16 u16 f16"), hlslc::intrinsic("Bitcast")]]
hlslc::Shaped<int16_t, T> asint16(T x);

template <typename T> [[hlslc::generic("T", "i16 u16 f16"), hlslc::intrinsic("Bitcast")]]
hlslc::Shaped<uint16_t, T> asuint16(T x);

template <typename T> [[hlslc::generic("T", "u32"), hlslc::intrinsic("JoinDouble")]]
hlslc::Shaped<double, T> asdouble(T low, T high);

template <typename T> [[hlslc::generic("T", "f64"), hlslc::intrinsic("SplitDouble")]]
void asuint(T x, out hlslc::Shaped<uint, T> low, out hlslc::Shaped<uint, T> high);

template <typename T> [[hlslc::generic("T", "u32"), hlslc::intrinsic("UnpackHalf")]]
hlslc::Shaped<float, T> f16tof32(T x);

template <typename T> [[hlslc::generic("T", "f32"), hlslc::intrinsic("PackHalf")]]
hlslc::Shaped<uint, T> f32tof16(T x);

uint2 AddUint64(uint2 x, uint2 y) {
    uint2 sum = x + y;
    return uint2(sum.x, sum.y + uint(sum.x < x.x));
}

uint4 AddUint64(uint4 x, uint4 y) { return uint4(AddUint64(x.xy, y.xy), AddUint64(x.zw, y.zw)); }
