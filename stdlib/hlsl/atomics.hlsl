// Atomic operations on a scalar in a buffer, a texture or groupshared memory.

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("atomic", "Add")]]
void InterlockedAdd([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("atomic", "Add")]]
void InterlockedAdd([[vk::ext_reference]] inout T destination, T value, out T original);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("atomic", "And")]]
void InterlockedAnd([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("atomic", "And")]]
void InterlockedAnd([[vk::ext_reference]] inout T destination, T value, out T original);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("atomic", "Or")]]
void InterlockedOr([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("atomic", "Or")]]
void InterlockedOr([[vk::ext_reference]] inout T destination, T value, out T original);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("atomic", "Xor")]]
void InterlockedXor([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("atomic", "Xor")]]
void InterlockedXor([[vk::ext_reference]] inout T destination, T value, out T original);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("atomic", "Min")]]
void InterlockedMin([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("atomic", "Min")]]
void InterlockedMin([[vk::ext_reference]] inout T destination, T value, out T original);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("atomic", "Max")]]
void InterlockedMax([[vk::ext_reference]] inout T destination, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("atomic", "Max")]]
void InterlockedMax([[vk::ext_reference]] inout T destination, T value, out T original);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64 f32", "scalar"), hlslc::intrinsic("atomic", "Exchange")]]
void InterlockedExchange([[vk::ext_reference]] inout T destination, T value, out T original);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("atomic", "CompareExchange")]]
void InterlockedCompareStore([[vk::ext_reference]] inout T destination, T comparand, T value);

template <typename T>
[[hlslc::generic("T", "i32 u32 i64 u64", "scalar"), hlslc::intrinsic("atomic", "CompareExchange")]]
void InterlockedCompareExchange([[vk::ext_reference]] inout T destination, T comparand, T value,
                                out T original);

// SPIR-V compares only integers, so these work only through a buffer pointer.
[[hlslc::intrinsic("atomic", "CompareExchange")]]
void InterlockedCompareStoreFloatBitwise([[vk::ext_reference]] inout float destination,
                                         float comparand, float value);

[[hlslc::intrinsic("atomic", "CompareExchange")]]
void InterlockedCompareExchangeFloatBitwise([[vk::ext_reference]] inout float destination,
                                            float comparand, float value, out float original);
