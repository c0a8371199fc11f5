// What only Vulkan has. The checker itself knows buffer pointers and the types of inline SPIR-V.

/// Sends `format` and further arguments to Vulkan's debug printf, which a layer must pick up.
[[hlslc::variadic, hlslc::intrinsic("Printf")]]
void printf(string format);

/// With `-fsanitize=assert`, reports if `condition` is false. Otherwise it is not evaluated.
[[hlslc::intrinsic("Assert")]] void assert(bool condition);

/// With `-fsanitize=assert`, reports `format` and further arguments if `condition` is false.
[[hlslc::variadic, hlslc::intrinsic("Assert")]]
void assert(bool condition, string format);

/// With `-fsanitize=assert`, reports if `pointer` is null.
template <typename P, typename = hlslc::Pointer<P> > [[hlslc::intrinsic("Assert")]]
void assert(P pointer);

/// With `-fsanitize=assert`, reports `format` and further arguments if `pointer` is null.
template <typename P, typename = hlslc::Pointer<P> > [[hlslc::variadic, hlslc::intrinsic("Assert")]]
void assert(P pointer, string format);

/// Marks a breakpoint for a shader debugger, and does nothing without one.
[[hlslc::intrinsic("DebugBreak")]] void DebugBreak();

namespace vk {

/// The SPIR-V scope of the invocations on all devices.
static const uint CrossDeviceScope = 0;
/// The SPIR-V scope of all invocations on this device.
static const uint DeviceScope = 1;
/// The SPIR-V scope of the threads of this group.
static const uint WorkgroupScope = 2;
/// The SPIR-V scope of the lanes of this wave.
static const uint SubgroupScope = 3;
/// The SPIR-V scope of this invocation alone.
static const uint InvocationScope = 4;
/// The SPIR-V scope of the invocations on all queues of this queue family.
static const uint QueueFamilyScope = 5;

/// Reads the clock of `scope`, `vk::SubgroupScope` or `vk::DeviceScope`, in the device's own ticks.
[[hlslc::intrinsic("ReadClock")]] uint64_t ReadClock(uint scope);

/// Memory for `[test]` functions.
namespace test {

/// Gives `count` zeroed elements that are an allocation of their own, or null if there is no room.
template <typename T>
BufferPointer<T> allocate(uint count) {
    return BufferPointer<T>(hlslc::allocate((uint64_t)count * stride_of<T>));
}

/// Ends an allocation that `allocate` gave. It does nothing with null.
template <typename T, uint A>
void free(BufferPointer<T, A> pointer) { hlslc::free((uint64_t)pointer); }

}

}

namespace hlslc {

// For <vk/khr/cooperative_matrix.h>, since inline SPIR-V cannot pass a type as an operand.
template <typename T> [[hlslc::intrinsic("MatrixLength")]] uint matrix_length(T example);

// For headers, in which `assert` may be the user's macro or function.
[[hlslc::variadic, hlslc::intrinsic("Assert")]]
void assert_that(bool condition, string format);

[[hlslc::intrinsic("Allocate")]] uint64_t allocate(uint64_t bytes);
[[hlslc::intrinsic("Free")]] void free(uint64_t address);

}
