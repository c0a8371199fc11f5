// Buffers that are addressed by the byte.

namespace hlslc {

struct LoadsBytes {
    [[hlslc::intrinsic("buffer_size")]] void GetDimensions(out uint size);
    template <typename T = uint> [[hlslc::intrinsic("load_bytes")]] T Load(uint offset);
    [[hlslc::intrinsic("load_bytes")]] uint2 Load2(uint offset);
    [[hlslc::intrinsic("load_bytes")]] uint3 Load3(uint offset);
    [[hlslc::intrinsic("load_bytes")]] uint4 Load4(uint offset);

    template <typename T = uint>
    [[hlslc::intrinsic("unsupported", "Vulkan reports the residency only of images")]]
    T Load(uint offset, out uint status);
    [[hlslc::intrinsic("unsupported", "Vulkan reports the residency only of images")]]
    uint2 Load2(uint offset, out uint status);
    [[hlslc::intrinsic("unsupported", "Vulkan reports the residency only of images")]]
    uint3 Load3(uint offset, out uint status);
    [[hlslc::intrinsic("unsupported", "Vulkan reports the residency only of images")]]
    uint4 Load4(uint offset, out uint status);
};

struct StoresBytes {
    template <typename T> [[hlslc::intrinsic("store_bytes")]] void Store(uint offset, T value);
    [[hlslc::intrinsic("store_bytes")]] void Store2(uint offset, uint2 value);
    [[hlslc::intrinsic("store_bytes")]] void Store3(uint offset, uint3 value);
    [[hlslc::intrinsic("store_bytes")]] void Store4(uint offset, uint4 value);

    [[hlslc::intrinsic("atomic_bytes", "Add")]] void InterlockedAdd(uint offset, uint value);
    [[hlslc::intrinsic("atomic_bytes", "Add")]]
    void InterlockedAdd(uint offset, uint value, out uint original);
    [[hlslc::intrinsic("atomic_bytes", "And")]] void InterlockedAnd(uint offset, uint value);
    [[hlslc::intrinsic("atomic_bytes", "And")]]
    void InterlockedAnd(uint offset, uint value, out uint original);
    [[hlslc::intrinsic("atomic_bytes", "Or")]] void InterlockedOr(uint offset, uint value);
    [[hlslc::intrinsic("atomic_bytes", "Or")]]
    void InterlockedOr(uint offset, uint value, out uint original);
    [[hlslc::intrinsic("atomic_bytes", "Xor")]] void InterlockedXor(uint offset, uint value);
    [[hlslc::intrinsic("atomic_bytes", "Xor")]]
    void InterlockedXor(uint offset, uint value, out uint original);
    [[hlslc::intrinsic("atomic_bytes", "Exchange")]]
    void InterlockedExchange(uint offset, uint value, out uint original);
    [[hlslc::intrinsic("atomic_bytes", "CompareExchange")]]
    void InterlockedCompareStore(uint offset, uint comparand, uint value);
    [[hlslc::intrinsic("atomic_bytes", "CompareExchange")]]
    void InterlockedCompareExchange(uint offset, uint comparand, uint value, out uint original);

    // The value says whether these compare with a sign.
    template <typename T>
    [[hlslc::generic("T", "i32 u32", "scalar"), hlslc::intrinsic("atomic_bytes", "Min")]]
    void InterlockedMin(uint offset, T value);
    template <typename T>
    [[hlslc::generic("T", "i32 u32", "scalar"), hlslc::intrinsic("atomic_bytes", "Min")]]
    void InterlockedMin(uint offset, T value, out T original);
    template <typename T>
    [[hlslc::generic("T", "i32 u32", "scalar"), hlslc::intrinsic("atomic_bytes", "Max")]]
    void InterlockedMax(uint offset, T value);
    template <typename T>
    [[hlslc::generic("T", "i32 u32", "scalar"), hlslc::intrinsic("atomic_bytes", "Max")]]
    void InterlockedMax(uint offset, T value, out T original);

    [[hlslc::intrinsic("atomic_bytes", "Add")]] void InterlockedAdd64(uint offset, uint64_t value);
    [[hlslc::intrinsic("atomic_bytes", "Add")]]
    void InterlockedAdd64(uint offset, uint64_t value, out uint64_t original);
    [[hlslc::intrinsic("atomic_bytes", "And")]] void InterlockedAnd64(uint offset, uint64_t value);
    [[hlslc::intrinsic("atomic_bytes", "And")]]
    void InterlockedAnd64(uint offset, uint64_t value, out uint64_t original);
    [[hlslc::intrinsic("atomic_bytes", "Or")]] void InterlockedOr64(uint offset, uint64_t value);
    [[hlslc::intrinsic("atomic_bytes", "Or")]]
    void InterlockedOr64(uint offset, uint64_t value, out uint64_t original);
    [[hlslc::intrinsic("atomic_bytes", "Xor")]] void InterlockedXor64(uint offset, uint64_t value);
    [[hlslc::intrinsic("atomic_bytes", "Xor")]]
    void InterlockedXor64(uint offset, uint64_t value, out uint64_t original);
    [[hlslc::intrinsic("atomic_bytes", "Exchange")]]
    void InterlockedExchange64(uint offset, uint64_t value, out uint64_t original);
    [[hlslc::intrinsic("atomic_bytes", "CompareExchange")]]
    void InterlockedCompareStore64(uint offset, uint64_t comparand, uint64_t value);
    [[hlslc::intrinsic("atomic_bytes", "CompareExchange")]]
    void InterlockedCompareExchange64(uint offset, uint64_t comparand, uint64_t value,
                                      out uint64_t original);

    // The value says whether these compare with a sign.
    template <typename T>
    [[hlslc::generic("T", "i64 u64", "scalar"), hlslc::intrinsic("atomic_bytes", "Min")]]
    void InterlockedMin64(uint offset, T value);
    template <typename T>
    [[hlslc::generic("T", "i64 u64", "scalar"), hlslc::intrinsic("atomic_bytes", "Min")]]
    void InterlockedMin64(uint offset, T value, out T original);
    template <typename T>
    [[hlslc::generic("T", "i64 u64", "scalar"), hlslc::intrinsic("atomic_bytes", "Max")]]
    void InterlockedMax64(uint offset, T value);
    template <typename T>
    [[hlslc::generic("T", "i64 u64", "scalar"), hlslc::intrinsic("atomic_bytes", "Max")]]
    void InterlockedMax64(uint offset, T value, out T original);

    [[hlslc::intrinsic("atomic_bytes", "Exchange")]]
    void InterlockedExchangeFloat(uint offset, float value, out float original);
    [[hlslc::intrinsic("atomic_bytes", "CompareExchange")]]
    void InterlockedCompareStoreFloatBitwise(uint offset, float comparand, float value);
    [[hlslc::intrinsic("atomic_bytes", "CompareExchange")]]
    void InterlockedCompareExchangeFloatBitwise(uint offset, float comparand, float value,
                                                out float original);
};

}

struct [[hlslc::object]] ByteAddressBuffer : hlslc::LoadsBytes {};
struct [[hlslc::object]] RWByteAddressBuffer : hlslc::LoadsBytes, hlslc::StoresBytes {};
struct [[hlslc::object]] RasterizerOrderedByteAddressBuffer
    : hlslc::LoadsBytes, hlslc::StoresBytes {};
