// Counting, finding and reinterpreting bits.

/// The number of bits that are set in `x`.
template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("CountBits")]]
hlslc::Shaped<uint, T> countbits(T x);

/// The bits of `x` in the opposite order.
template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("ReverseBits")]]
T reversebits(T x);

/// The index of the highest set bit of `x` (clear bit, if `x` is negative), or ~0 if there is none.
template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("FindHighBit")]]
hlslc::Shaped<uint, T> firstbithigh(T x);

/// The index of the lowest set bit of `x`, or ~0 if no bit is set.
template <typename T> [[hlslc::generic("T", "int"), hlslc::intrinsic("FindLowBit")]]
hlslc::Shaped<uint, T> firstbitlow(T x);

// A 64-bit argument is listed so that it is refused, and does not lose bits on its way in.
/// Reads the 32 bits of `x` as a `float`; a 64-bit argument is an error.
template <typename T>
[[hlslc::generic("T", "i32 u32 f32 i64 u64 f64"), hlslc::intrinsic("Bitcast")]]
hlslc::Shaped<float, T> asfloat(T x);

/// Reads the 32 bits of `x` as an `int`; a 64-bit argument is an error.
template <typename T>
[[hlslc::generic("T", "i32 u32 f32 i64 u64 f64"), hlslc::intrinsic("Bitcast")]]
hlslc::Shaped<int, T> asint(T x);

/// Reads the 32 bits of `x` as a `uint`; a 64-bit argument is an error.
template <typename T>
[[hlslc::generic("T", "i32 u32 f32 i64 u64 f64"), hlslc::intrinsic("Bitcast")]]
hlslc::Shaped<uint, T> asuint(T x);

/// Reads the 16 bits of `x` as a `float16_t`; a wider value is converted to 16 bits first.
template <typename T> [[hlslc::generic("T", "i16 u16 f16"), hlslc::intrinsic("Bitcast")]]
hlslc::Shaped<float16_t, T> asfloat16(T x);

/// Reads the 16 bits of `x` as an `int16_t`; a wider value is converted to 16 bits first.
template <typename T> [[hlslc::generic("T", "i16 u16 f16"), hlslc::intrinsic("Bitcast")]]
hlslc::Shaped<int16_t, T> asint16(T x);

/// Reads the 16 bits of `x` as a `uint16_t`; a wider value is converted to 16 bits first.
template <typename T> [[hlslc::generic("T", "i16 u16 f16"), hlslc::intrinsic("Bitcast")]]
hlslc::Shaped<uint16_t, T> asuint16(T x);

/// The `double` whose lower 32 bits are `low` and whose upper 32 bits are `high`.
template <typename T> [[hlslc::generic("T", "u32"), hlslc::intrinsic("JoinDouble")]]
hlslc::Shaped<double, T> asdouble(T low, T high);

/// Splits the bits of the `double` `x` into the lower 32, `low`, and the upper 32, `high`.
template <typename T> [[hlslc::generic("T", "f64"), hlslc::intrinsic("SplitDouble")]]
void asuint(T x, out hlslc::Shaped<uint, T> low, out hlslc::Shaped<uint, T> high);

/// Reads the low 16 bits of `x` as a 16-bit float, and widens that to a `float`.
template <typename T> [[hlslc::generic("T", "u32"), hlslc::intrinsic("UnpackHalf")]]
hlslc::Shaped<float, T> f16tof32(T x);

/// Narrows `x` to a 16-bit float, and gives its bits in the low half of a `uint`.
template <typename T> [[hlslc::generic("T", "f32"), hlslc::intrinsic("PackHalf")]]
hlslc::Shaped<uint, T> f32tof16(T x);

/// Adds 64-bit unsigned integers that are held as pairs of words, the low word first.
uint2 AddUint64(uint2 x, uint2 y) {
    uint2 sum = x + y;
    return uint2(sum.x, sum.y + uint(sum.x < x.x));
}

uint4 AddUint64(uint4 x, uint4 y) { return uint4(AddUint64(x.xy, y.xy), AddUint64(x.zw, y.zw)); }
