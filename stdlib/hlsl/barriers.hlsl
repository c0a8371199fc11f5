// Ordering memory, and waiting for the group.

typedef uint MEMORY_TYPE_FLAG;
static const uint UAV_MEMORY = 0x1;
static const uint GROUP_SHARED_MEMORY = 0x2;
static const uint NODE_INPUT_MEMORY = 0x4;
static const uint NODE_OUTPUT_MEMORY = 0x8;
static const uint ALL_MEMORY = 0xf;

typedef uint BARRIER_SEMANTIC_FLAG;
static const uint GROUP_SYNC = 0x1;
static const uint GROUP_SCOPE = 0x2;
static const uint DEVICE_SCOPE = 0x4;
static const uint REORDER_SCOPE = 0x8;

[[hlslc::intrinsic("Barrier", GROUP_SHARED_MEMORY, GROUP_SCOPE)]] void GroupMemoryBarrier();
[[hlslc::intrinsic("Barrier", GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC)]]
void GroupMemoryBarrierWithGroupSync();

[[hlslc::intrinsic("Barrier", UAV_MEMORY, DEVICE_SCOPE)]] void DeviceMemoryBarrier();
[[hlslc::intrinsic("Barrier", UAV_MEMORY, DEVICE_SCOPE | GROUP_SYNC)]]
void DeviceMemoryBarrierWithGroupSync();

[[hlslc::intrinsic("Barrier", ALL_MEMORY, DEVICE_SCOPE)]] void AllMemoryBarrier();
[[hlslc::intrinsic("Barrier", ALL_MEMORY, DEVICE_SCOPE | GROUP_SYNC)]]
void AllMemoryBarrierWithGroupSync();

// The memory is a mask of `MEMORY_TYPE_FLAG`s or a resource.
template <typename T> [[hlslc::intrinsic("Barrier")]] void Barrier(T memory, uint semantics);
