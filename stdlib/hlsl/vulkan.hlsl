// What only Vulkan has. The checker itself knows buffer pointers and the types of inline SPIR-V.

[[hlslc::variadic, hlslc::intrinsic("non_semantic", "NonSemantic.DebugPrintf")]]
void printf(string format);

[[hlslc::intrinsic("non_semantic", "NonSemantic.DebugBreak")]] void DebugBreak();

namespace vk {

static const uint CrossDeviceScope = 0;
static const uint DeviceScope = 1;
static const uint WorkgroupScope = 2;
static const uint SubgroupScope = 3;
static const uint InvocationScope = 4;
static const uint QueueFamilyScope = 5;

[[hlslc::intrinsic("read_clock")]] uint64_t ReadClock(uint scope);

}

namespace hlslc {

// For <vk/khr/cooperative_matrix.h>, since inline SPIR-V cannot pass a type as an operand.
template <typename T> [[hlslc::intrinsic("matrix_length")]] uint matrix_length(T example);

}
