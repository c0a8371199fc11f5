// Atomic operations on a scalar in a buffer, a texture or groupshared memory.

/// Adds `value` to `destination` atomically; `original` gets what it held before.
template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Add")]]
void InterlockedAdd([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Add")]]
void InterlockedAdd([[vk::ext_reference]] inout T destination, T value, out T original);

/// Does `destination &= value` atomically; `original` gets what it held before.
template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "And")]]
void InterlockedAnd([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "And")]]
void InterlockedAnd([[vk::ext_reference]] inout T destination, T value, out T original);

/// Does `destination |= value` atomically; `original` gets what it held before.
template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Or")]]
void InterlockedOr([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Or")]]
void InterlockedOr([[vk::ext_reference]] inout T destination, T value, out T original);

/// Does `destination ^= value` atomically; `original` gets what it held before.
template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Xor")]]
void InterlockedXor([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Xor")]]
void InterlockedXor([[vk::ext_reference]] inout T destination, T value, out T original);

/// Atomically lowers `destination` to `value` if that is less; `original` gets the old value.
template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Min")]]
void InterlockedMin([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Min")]]
void InterlockedMin([[vk::ext_reference]] inout T destination, T value, out T original);

/// Atomically raises `destination` to `value` if that is greater; `original` gets the old value.
template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Max")]]
void InterlockedMax([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Max")]]
void InterlockedMax([[vk::ext_reference]] inout T destination, T value, out T original);

/// Replaces `destination` with `value` atomically; `original` gets what it held before.
template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64 f32", "scalar"), hlslc::intrinsic("Atomic", "Exchange")]]
void InterlockedExchange([[vk::ext_reference]] inout T destination, T value, out T original);

/// Atomically replaces `destination` with `value` if it equals `comparand`.
template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "CompareExchange")]]
void InterlockedCompareStore([[vk::ext_reference]] inout T destination, T comparand, T value);

/// Atomically stores `value` if `destination` equals `comparand`; `original` gets the old value.
template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "CompareExchange")]]
void InterlockedCompareExchange([[vk::ext_reference]] inout T destination, T comparand, T value,
                                out T original);

/// Replaces a buffer pointer atomically, which DXC cannot; `original` gets the old pointer.
template <typename P> [[hlslc::fallback, hlslc::intrinsic("Atomic", "Exchange")]]
void InterlockedExchange([[vk::ext_reference]] inout P destination, hlslc::Pointer<P> value,
                         out hlslc::Pointer<P> original);

/// Atomically replaces a buffer pointer if it equals `comparand`, which DXC cannot.
template <typename P> [[hlslc::fallback, hlslc::intrinsic("Atomic", "CompareExchange")]]
void InterlockedCompareStore([[vk::ext_reference]] inout P destination, hlslc::Pointer<P> comparand,
                             hlslc::Pointer<P> value);

/// Atomically replaces a buffer pointer if it equals `comparand`; `original` gets the old one.
template <typename P> [[hlslc::fallback, hlslc::intrinsic("Atomic", "CompareExchange")]]
void InterlockedCompareExchange([[vk::ext_reference]] inout P destination,
                                hlslc::Pointer<P> comparand, hlslc::Pointer<P> value,
                                out hlslc::Pointer<P> original);

// SPIR-V compares only integers, so these work only through a buffer pointer.
/// Like `InterlockedCompareStore`, but compares a float's bits, through a buffer pointer only.
[[hlslc::intrinsic("Atomic", "CompareExchange")]]
void InterlockedCompareStoreFloatBitwise([[vk::ext_reference]] inout float destination,
                                         float comparand, float value);

/// Like `InterlockedCompareExchange`, but compares a float's bits, through a buffer pointer only.
[[hlslc::intrinsic("Atomic", "CompareExchange")]]
void InterlockedCompareExchangeFloatBitwise([[vk::ext_reference]] inout float destination,
                                            float comparand, float value, out float original);
