// Ordering memory, and waiting for the group.

/// A mask of the kinds of memory that `Barrier` orders.
typedef uint MEMORY_TYPE_FLAG;
/// Makes `Barrier` order accesses to writable buffers and textures.
static const uint UAV_MEMORY = 0x1;
/// Makes `Barrier` order accesses to `groupshared` memory.
static const uint GROUP_SHARED_MEMORY = 0x2;
/// Stands for the input records of a work graph's node, and has no effect in hlslc.
static const uint NODE_INPUT_MEMORY = 0x4;
/// Stands for the output records of a work graph's node, and has no effect in hlslc.
static const uint NODE_OUTPUT_MEMORY = 0x8;
/// Makes `Barrier` order accesses to every kind of memory.
static const uint ALL_MEMORY = 0xf;

/// A mask that says whether `Barrier` waits, and for which threads it orders memory.
typedef uint BARRIER_SEMANTIC_FLAG;
/// Makes `Barrier` wait for every thread of the group, which orders no memory without a scope.
static const uint GROUP_SYNC = 0x1;
/// Makes `Barrier` order memory as the other threads of the group see it.
static const uint GROUP_SCOPE = 0x2;
/// Makes `Barrier` order memory as all threads on the device see it.
static const uint DEVICE_SCOPE = 0x4;
/// Makes `Barrier` order memory as this thread and the shaders that it calls see it after reordering.
static const uint REORDER_SCOPE = 0x8;

/// Orders this thread's accesses to `groupshared` memory, without waiting for other threads.
[[hlslc::intrinsic("Barrier", GROUP_SHARED_MEMORY, GROUP_SCOPE)]] void GroupMemoryBarrier();
/// Orders `groupshared` accesses and waits for the group, whose threads must all reach this call.
[[hlslc::intrinsic("Barrier", GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC)]]
void GroupMemoryBarrierWithGroupSync();

/// Orders this thread's accesses to buffers and textures, without waiting for other threads.
[[hlslc::intrinsic("Barrier", UAV_MEMORY, DEVICE_SCOPE)]] void DeviceMemoryBarrier();
/// Orders buffer and texture accesses and waits for the group, whose threads must all reach it.
[[hlslc::intrinsic("Barrier", UAV_MEMORY, DEVICE_SCOPE | GROUP_SYNC)]]
void DeviceMemoryBarrierWithGroupSync();

/// Orders this thread's buffer, texture and `groupshared` accesses, without waiting for others.
[[hlslc::intrinsic("Barrier", ALL_MEMORY, DEVICE_SCOPE)]] void AllMemoryBarrier();
/// Orders all memory accesses and waits for the group, whose threads must all reach this call.
[[hlslc::intrinsic("Barrier", ALL_MEMORY, DEVICE_SCOPE | GROUP_SYNC)]]
void AllMemoryBarrierWithGroupSync();

/// Orders `memory`, a resource or constant `MEMORY_TYPE_FLAG`s, as the constant `semantics` asks.
template <typename T> [[hlslc::intrinsic("Barrier")]] void Barrier(T memory, uint semantics);
