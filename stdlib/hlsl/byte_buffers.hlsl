// Buffers that are addressed by the byte.

namespace hlslc {

struct LoadsBytes {
    /// Gives the buffer's length in bytes in `size`.
    [[hlslc::intrinsic("BufferSize")]] void GetDimensions(out uint size);
    /// The `T`, by default a `uint`, at byte `offset`, which must be aligned for its scalars.
    template <typename T = uint> [[hlslc::intrinsic("LoadBytes")]] T Load(uint offset);
    /// The two words that start at byte `offset`, which must be a multiple of 4.
    [[hlslc::intrinsic("LoadBytes")]] uint2 Load2(uint offset);
    /// The three words that start at byte `offset`, which must be a multiple of 4.
    [[hlslc::intrinsic("LoadBytes")]] uint3 Load3(uint offset);
    /// The four words that start at byte `offset`, which must be a multiple of 4.
    [[hlslc::intrinsic("LoadBytes")]] uint4 Load4(uint offset);

    /// Also reports residency in Direct3D; hlslc refuses it, since only images do in Vulkan.
    template <typename T = uint>
    [[hlslc::intrinsic("Unsupported", "Vulkan reports the residency only of images")]]
    T Load(uint offset, out uint status);
    /// Also reports residency in Direct3D; hlslc refuses it, since only images do in Vulkan.
    [[hlslc::intrinsic("Unsupported", "Vulkan reports the residency only of images")]]
    uint2 Load2(uint offset, out uint status);
    /// Also reports residency in Direct3D; hlslc refuses it, since only images do in Vulkan.
    [[hlslc::intrinsic("Unsupported", "Vulkan reports the residency only of images")]]
    uint3 Load3(uint offset, out uint status);
    /// Also reports residency in Direct3D; hlslc refuses it, since only images do in Vulkan.
    [[hlslc::intrinsic("Unsupported", "Vulkan reports the residency only of images")]]
    uint4 Load4(uint offset, out uint status);
};

struct StoresBytes {
    /// Writes `value` at byte `offset`, which must be aligned for its scalars.
    template <typename T> [[hlslc::intrinsic("StoreBytes")]] void Store(uint offset, T value);
    /// Writes the two words of `value` at byte `offset`, which must be a multiple of 4.
    [[hlslc::intrinsic("StoreBytes")]] void Store2(uint offset, uint2 value);
    /// Writes the three words of `value` at byte `offset`, which must be a multiple of 4.
    [[hlslc::intrinsic("StoreBytes")]] void Store3(uint offset, uint3 value);
    /// Writes the four words of `value` at byte `offset`, which must be a multiple of 4.
    [[hlslc::intrinsic("StoreBytes")]] void Store4(uint offset, uint4 value);

    /// Atomically adds `value` to the word at byte `offset`; `original` gets the old word.
    [[hlslc::intrinsic("AtomicBytes", "Add")]] void InterlockedAdd(uint offset, uint value);
    [[hlslc::intrinsic("AtomicBytes", "Add")]]
    void InterlockedAdd(uint offset, uint value, out uint original);
    /// Atomically does `&= value` on the word at byte `offset`; `original` gets the old word.
    [[hlslc::intrinsic("AtomicBytes", "And")]] void InterlockedAnd(uint offset, uint value);
    [[hlslc::intrinsic("AtomicBytes", "And")]]
    void InterlockedAnd(uint offset, uint value, out uint original);
    /// Atomically does `|= value` on the word at byte `offset`; `original` gets the old word.
    [[hlslc::intrinsic("AtomicBytes", "Or")]] void InterlockedOr(uint offset, uint value);
    [[hlslc::intrinsic("AtomicBytes", "Or")]]
    void InterlockedOr(uint offset, uint value, out uint original);
    /// Atomically does `^= value` on the word at byte `offset`; `original` gets the old word.
    [[hlslc::intrinsic("AtomicBytes", "Xor")]] void InterlockedXor(uint offset, uint value);
    [[hlslc::intrinsic("AtomicBytes", "Xor")]]
    void InterlockedXor(uint offset, uint value, out uint original);
    /// Atomically replaces the word at byte `offset` with `value`; `original` gets the old word.
    [[hlslc::intrinsic("AtomicBytes", "Exchange")]]
    void InterlockedExchange(uint offset, uint value, out uint original);
    /// Atomically replaces the word at byte `offset` with `value` if it equals `comparand`.
    [[hlslc::intrinsic("AtomicBytes", "CompareExchange")]]
    void InterlockedCompareStore(uint offset, uint comparand, uint value);
    /// Atomically stores `value` at byte `offset` if the word there, `original`, is `comparand`.
    [[hlslc::intrinsic("AtomicBytes", "CompareExchange")]]
    void InterlockedCompareExchange(uint offset, uint comparand, uint value, out uint original);

    /// Atomically lowers the word at byte `offset` to `value`, as signed if `T` is signed.
    template <typename T>
    [[hlslc::generic("T", "i32 u32", "scalar"), hlslc::intrinsic("AtomicBytes", "Min")]]
    void InterlockedMin(uint offset, T value);
    template <typename T>
    [[hlslc::generic("T", "i32 u32", "scalar"), hlslc::intrinsic("AtomicBytes", "Min")]]
    void InterlockedMin(uint offset, T value, out T original);
    /// Atomically raises the word at byte `offset` to `value`, as signed if `T` is signed.
    template <typename T>
    [[hlslc::generic("T", "i32 u32", "scalar"), hlslc::intrinsic("AtomicBytes", "Max")]]
    void InterlockedMax(uint offset, T value);
    template <typename T>
    [[hlslc::generic("T", "i32 u32", "scalar"), hlslc::intrinsic("AtomicBytes", "Max")]]
    void InterlockedMax(uint offset, T value, out T original);

    /// Atomically adds `value` to the 64 bits at byte `offset`; `original` gets the old ones.
    [[hlslc::intrinsic("AtomicBytes", "Add")]] void InterlockedAdd64(uint offset, uint64_t value);
    [[hlslc::intrinsic("AtomicBytes", "Add")]]
    void InterlockedAdd64(uint offset, uint64_t value, out uint64_t original);
    /// Atomically does `&= value` on the 64 bits at byte `offset`; `original` gets the old ones.
    [[hlslc::intrinsic("AtomicBytes", "And")]] void InterlockedAnd64(uint offset, uint64_t value);
    [[hlslc::intrinsic("AtomicBytes", "And")]]
    void InterlockedAnd64(uint offset, uint64_t value, out uint64_t original);
    /// Atomically does `|= value` on the 64 bits at byte `offset`; `original` gets the old ones.
    [[hlslc::intrinsic("AtomicBytes", "Or")]] void InterlockedOr64(uint offset, uint64_t value);
    [[hlslc::intrinsic("AtomicBytes", "Or")]]
    void InterlockedOr64(uint offset, uint64_t value, out uint64_t original);
    /// Atomically does `^= value` on the 64 bits at byte `offset`; `original` gets the old ones.
    [[hlslc::intrinsic("AtomicBytes", "Xor")]] void InterlockedXor64(uint offset, uint64_t value);
    [[hlslc::intrinsic("AtomicBytes", "Xor")]]
    void InterlockedXor64(uint offset, uint64_t value, out uint64_t original);
    /// Atomically replaces the 64 bits at byte `offset` with `value`; `original` gets the old ones.
    [[hlslc::intrinsic("AtomicBytes", "Exchange")]]
    void InterlockedExchange64(uint offset, uint64_t value, out uint64_t original);
    /// Atomically replaces the 64 bits at byte `offset` with `value` if they equal `comparand`.
    [[hlslc::intrinsic("AtomicBytes", "CompareExchange")]]
    void InterlockedCompareStore64(uint offset, uint64_t comparand, uint64_t value);
    /// Atomically stores `value` at byte `offset` if its 64 bits, `original`, equal `comparand`.
    [[hlslc::intrinsic("AtomicBytes", "CompareExchange")]]
    void InterlockedCompareExchange64(uint offset, uint64_t comparand, uint64_t value,
                                      out uint64_t original);

    /// Atomically lowers the 64 bits at byte `offset` to `value`, as signed if `T` is signed.
    template <typename T>
    [[hlslc::generic("T", "i64 u64", "scalar"), hlslc::intrinsic("AtomicBytes", "Min")]]
    void InterlockedMin64(uint offset, T value);
    template <typename T>
    [[hlslc::generic("T", "i64 u64", "scalar"), hlslc::intrinsic("AtomicBytes", "Min")]]
    void InterlockedMin64(uint offset, T value, out T original);
    /// Atomically raises the 64 bits at byte `offset` to `value`, as signed if `T` is signed.
    template <typename T>
    [[hlslc::generic("T", "i64 u64", "scalar"), hlslc::intrinsic("AtomicBytes", "Max")]]
    void InterlockedMax64(uint offset, T value);
    template <typename T>
    [[hlslc::generic("T", "i64 u64", "scalar"), hlslc::intrinsic("AtomicBytes", "Max")]]
    void InterlockedMax64(uint offset, T value, out T original);

    /// Atomically replaces the float at byte `offset` with `value`; `original` gets the old one.
    [[hlslc::intrinsic("AtomicBytes", "Exchange")]]
    void InterlockedExchangeFloat(uint offset, float value, out float original);
    /// Atomically stores `value` at byte `offset` if the float there has the bits of `comparand`.
    [[hlslc::intrinsic("AtomicBytes", "CompareExchange")]]
    void InterlockedCompareStoreFloatBitwise(uint offset, float comparand, float value);
    /// Like `InterlockedCompareExchange`, but for a float, which is compared by its bits.
    [[hlslc::intrinsic("AtomicBytes", "CompareExchange")]]
    void InterlockedCompareExchangeFloatBitwise(uint offset, float comparand, float value,
                                                out float original);
};

}

/// A read-only buffer without a type, which is addressed by offsets in bytes.
struct [[hlslc::object]] ByteAddressBuffer : hlslc::LoadsBytes {};
/// A writable buffer without a type, which is addressed by offsets in bytes.
struct [[hlslc::object]] RWByteAddressBuffer : hlslc::LoadsBytes, hlslc::StoresBytes {};
/// An `RWByteAddressBuffer` that overlapping pixels access in the order of their primitives.
struct [[hlslc::object]] RasterizerOrderedByteAddressBuffer
    : hlslc::LoadsBytes, hlslc::StoresBytes {};
