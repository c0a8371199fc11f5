// What only Vulkan has. The checker itself knows buffer pointers and the types of inline SPIR-V.

[[hlslc::variadic, hlslc::intrinsic("Printf")]]
void printf(string format);

[[hlslc::intrinsic("DebugBreak")]] void DebugBreak();

namespace vk {

static const uint CrossDeviceScope = 0;
static const uint DeviceScope = 1;
static const uint WorkgroupScope = 2;
static const uint SubgroupScope = 3;
static const uint InvocationScope = 4;
static const uint QueueFamilyScope = 5;

[[hlslc::intrinsic("ReadClock")]] uint64_t ReadClock(uint scope);

}

namespace hlslc {

// For <vk/khr/cooperative_matrix.h>, since inline SPIR-V cannot pass a type as an operand.
template <typename T> [[hlslc::intrinsic("MatrixLength")]] uint matrix_length(T example);

}
