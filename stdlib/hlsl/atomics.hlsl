// Atomic operations on a scalar in a buffer, a texture or groupshared memory.

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Add")]]
void InterlockedAdd([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Add")]]
void InterlockedAdd([[vk::ext_reference]] inout T destination, T value, out T original);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "And")]]
void InterlockedAnd([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "And")]]
void InterlockedAnd([[vk::ext_reference]] inout T destination, T value, out T original);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Or")]]
void InterlockedOr([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Or")]]
void InterlockedOr([[vk::ext_reference]] inout T destination, T value, out T original);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Xor")]]
void InterlockedXor([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Xor")]]
void InterlockedXor([[vk::ext_reference]] inout T destination, T value, out T original);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Min")]]
void InterlockedMin([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Min")]]
void InterlockedMin([[vk::ext_reference]] inout T destination, T value, out T original);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Max")]]
void InterlockedMax([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "Max")]]
void InterlockedMax([[vk::ext_reference]] inout T destination, T value, out T original);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64 f32", "scalar"), hlslc::intrinsic("Atomic", "Exchange")]]
void InterlockedExchange([[vk::ext_reference]] inout T destination, T value, out T original);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "CompareExchange")]]
void InterlockedCompareStore([[vk::ext_reference]] inout T destination, T comparand, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("Atomic", "CompareExchange")]]
void InterlockedCompareExchange([[vk::ext_reference]] inout T destination, T comparand, T value,
                                out T original);

template <typename P> [[hlslc::fallback, hlslc::intrinsic("Atomic", "Exchange")]]
void InterlockedExchange([[vk::ext_reference]] inout P destination, hlslc::Pointer<P> value,
                         out hlslc::Pointer<P> original);

template <typename P> [[hlslc::fallback, hlslc::intrinsic("Atomic", "CompareExchange")]]
void InterlockedCompareStore([[vk::ext_reference]] inout P destination, hlslc::Pointer<P> comparand,
                             hlslc::Pointer<P> value);

template <typename P> [[hlslc::fallback, hlslc::intrinsic("Atomic", "CompareExchange")]]
void InterlockedCompareExchange([[vk::ext_reference]] inout P destination,
                                hlslc::Pointer<P> comparand, hlslc::Pointer<P> value,
                                out hlslc::Pointer<P> original);

// SPIR-V compares only integers, so these work only through a buffer pointer.
[[hlslc::intrinsic("Atomic", "CompareExchange")]]
void InterlockedCompareStoreFloatBitwise([[vk::ext_reference]] inout float destination,
                                         float comparand, float value);

[[hlslc::intrinsic("Atomic", "CompareExchange")]]
void InterlockedCompareExchangeFloatBitwise([[vk::ext_reference]] inout float destination,
                                            float comparand, float value, out float original);
