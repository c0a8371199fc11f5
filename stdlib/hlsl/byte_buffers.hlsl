// Buffers that are addressed by the byte.

namespace hlslc {

struct LoadsBytes {
    [[hlslc::intrinsic("BufferSize")]] void GetDimensions(out uint size);
    template <typename T = uint> [[hlslc::intrinsic("LoadBytes")]] T Load(uint offset);
    [[hlslc::intrinsic("LoadBytes")]] uint2 Load2(uint offset);
    [[hlslc::intrinsic("LoadBytes")]] uint3 Load3(uint offset);
    [[hlslc::intrinsic("LoadBytes")]] uint4 Load4(uint offset);

    template <typename T = uint>
    [[hlslc::intrinsic("Unsupported", "Vulkan reports the residency only of images")]]
    T Load(uint offset, out uint status);
    [[hlslc::intrinsic("Unsupported", "Vulkan reports the residency only of images")]]
    uint2 Load2(uint offset, out uint status);
    [[hlslc::intrinsic("Unsupported", "Vulkan reports the residency only of images")]]
    uint3 Load3(uint offset, out uint status);
    [[hlslc::intrinsic("Unsupported", "Vulkan reports the residency only of images")]]
    uint4 Load4(uint offset, out uint status);
};

struct StoresBytes {
    template <typename T> [[hlslc::intrinsic("StoreBytes")]] void Store(uint offset, T value);
    [[hlslc::intrinsic("StoreBytes")]] void Store2(uint offset, uint2 value);
    [[hlslc::intrinsic("StoreBytes")]] void Store3(uint offset, uint3 value);
    [[hlslc::intrinsic("StoreBytes")]] void Store4(uint offset, uint4 value);

    [[hlslc::intrinsic("AtomicBytes", "Add")]] void InterlockedAdd(uint offset, uint value);
    [[hlslc::intrinsic("AtomicBytes", "Add")]]
    void InterlockedAdd(uint offset, uint value, out uint original);
    [[hlslc::intrinsic("AtomicBytes", "And")]] void InterlockedAnd(uint offset, uint value);
    [[hlslc::intrinsic("AtomicBytes", "And")]]
    void InterlockedAnd(uint offset, uint value, out uint original);
    [[hlslc::intrinsic("AtomicBytes", "Or")]] void InterlockedOr(uint offset, uint value);
    [[hlslc::intrinsic("AtomicBytes", "Or")]]
    void InterlockedOr(uint offset, uint value, out uint original);
    [[hlslc::intrinsic("AtomicBytes", "Xor")]] void InterlockedXor(uint offset, uint value);
    [[hlslc::intrinsic("AtomicBytes", "Xor")]]
    void InterlockedXor(uint offset, uint value, out uint original);
    [[hlslc::intrinsic("AtomicBytes", "Exchange")]]
    void InterlockedExchange(uint offset, uint value, out uint original);
    [[hlslc::intrinsic("AtomicBytes", "CompareExchange")]]
    void InterlockedCompareStore(uint offset, uint comparand, uint value);
    [[hlslc::intrinsic("AtomicBytes", "CompareExchange")]]
    void InterlockedCompareExchange(uint offset, uint comparand, uint value, out uint original);

    // The value says whether these compare with a sign.
    template <typename T>
    [[hlslc::generic("T", "i32 u32", "scalar"), hlslc::intrinsic("AtomicBytes", "Min")]]
    void InterlockedMin(uint offset, T value);
    template <typename T>
    [[hlslc::generic("T", "i32 u32", "scalar"), hlslc::intrinsic("AtomicBytes", "Min")]]
    void InterlockedMin(uint offset, T value, out T original);
    template <typename T>
    [[hlslc::generic("T", "i32 u32", "scalar"), hlslc::intrinsic("AtomicBytes", "Max")]]
    void InterlockedMax(uint offset, T value);
    template <typename T>
    [[hlslc::generic("T", "i32 u32", "scalar"), hlslc::intrinsic("AtomicBytes", "Max")]]
    void InterlockedMax(uint offset, T value, out T original);

    [[hlslc::intrinsic("AtomicBytes", "Add")]] void InterlockedAdd64(uint offset, uint64_t value);
    [[hlslc::intrinsic("AtomicBytes", "Add")]]
    void InterlockedAdd64(uint offset, uint64_t value, out uint64_t original);
    [[hlslc::intrinsic("AtomicBytes", "And")]] void InterlockedAnd64(uint offset, uint64_t value);
    [[hlslc::intrinsic("AtomicBytes", "And")]]
    void InterlockedAnd64(uint offset, uint64_t value, out uint64_t original);
    [[hlslc::intrinsic("AtomicBytes", "Or")]] void InterlockedOr64(uint offset, uint64_t value);
    [[hlslc::intrinsic("AtomicBytes", "Or")]]
    void InterlockedOr64(uint offset, uint64_t value, out uint64_t original);
    [[hlslc::intrinsic("AtomicBytes", "Xor")]] void InterlockedXor64(uint offset, uint64_t value);
    [[hlslc::intrinsic("AtomicBytes", "Xor")]]
    void InterlockedXor64(uint offset, uint64_t value, out uint64_t original);
    [[hlslc::intrinsic("AtomicBytes", "Exchange")]]
    void InterlockedExchange64(uint offset, uint64_t value, out uint64_t original);
    [[hlslc::intrinsic("AtomicBytes", "CompareExchange")]]
    void InterlockedCompareStore64(uint offset, uint64_t comparand, uint64_t value);
    [[hlslc::intrinsic("AtomicBytes", "CompareExchange")]]
    void InterlockedCompareExchange64(uint offset, uint64_t comparand, uint64_t value,
                                      out uint64_t original);

    // The value says whether these compare with a sign.
    template <typename T>
    [[hlslc::generic("T", "i64 u64", "scalar"), hlslc::intrinsic("AtomicBytes", "Min")]]
    void InterlockedMin64(uint offset, T value);
    template <typename T>
    [[hlslc::generic("T", "i64 u64", "scalar"), hlslc::intrinsic("AtomicBytes", "Min")]]
    void InterlockedMin64(uint offset, T value, out T original);
    template <typename T>
    [[hlslc::generic("T", "i64 u64", "scalar"), hlslc::intrinsic("AtomicBytes", "Max")]]
    void InterlockedMax64(uint offset, T value);
    template <typename T>
    [[hlslc::generic("T", "i64 u64", "scalar"), hlslc::intrinsic("AtomicBytes", "Max")]]
    void InterlockedMax64(uint offset, T value, out T original);

    [[hlslc::intrinsic("AtomicBytes", "Exchange")]]
    void InterlockedExchangeFloat(uint offset, float value, out float original);
    [[hlslc::intrinsic("AtomicBytes", "CompareExchange")]]
    void InterlockedCompareStoreFloatBitwise(uint offset, float comparand, float value);
    [[hlslc::intrinsic("AtomicBytes", "CompareExchange")]]
    void InterlockedCompareExchangeFloatBitwise(uint offset, float comparand, float value,
                                                out float original);
};

}

struct [[hlslc::object]] ByteAddressBuffer : hlslc::LoadsBytes {};
struct [[hlslc::object]] RWByteAddressBuffer : hlslc::LoadsBytes, hlslc::StoresBytes {};
struct [[hlslc::object]] RasterizerOrderedByteAddressBuffer
    : hlslc::LoadsBytes, hlslc::StoresBytes {};
