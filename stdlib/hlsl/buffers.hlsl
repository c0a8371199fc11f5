// Constant and structured buffers.

namespace hlslc {

struct HasElements {
    /// Gives the buffer's number of elements in `count`, and the bytes that each takes in `stride`.
    [[hlslc::intrinsic("BufferSize")]] void GetDimensions(out uint count, out uint stride);
};

template <typename T> struct LoadsElements : hlslc::HasElements {
    /// The element at `index`.
    [[hlslc::intrinsic("LoadElement")]] T Load(uint index);
    /// Also reports residency in Direct3D; hlslc refuses it, since only images do in Vulkan.
    [[hlslc::intrinsic("Unsupported", "Vulkan reports the residency only of images")]]
    T Load(uint index, out uint status);
};

struct Counts {
    /// Adds one to the buffer's counter atomically, and gives the count from before.
    [[hlslc::intrinsic("IncrementCounter")]] uint IncrementCounter();
    /// Takes one from the buffer's counter atomically, and gives the count that is left.
    [[hlslc::intrinsic("DecrementCounter")]] uint DecrementCounter();
};

}

/// A uniform buffer that holds one read-only `T`, whose members are used as the buffer's own.
template <typename T> struct [[hlslc::object]] ConstantBuffer {};
/// A read-only storage buffer that holds one `T`, whose members are used as the buffer's own.
template <typename T> struct [[hlslc::object]] TextureBuffer {};

/// A read-only buffer that is indexed like an array of `T`.
template <typename T> struct [[hlslc::object]] StructuredBuffer : hlslc::LoadsElements<T> {};

/// A writable buffer that is indexed like an array of `T`, and may have a counter.
template <typename T> struct [[hlslc::object]] RWStructuredBuffer
    : hlslc::LoadsElements<T>, hlslc::Counts {};

/// An `RWStructuredBuffer` that overlapping pixels access in the order of their primitives.
template <typename T> struct [[hlslc::object]] RasterizerOrderedStructuredBuffer
    : hlslc::LoadsElements<T>, hlslc::Counts {};

/// A buffer of `T` that a shader adds to, with a counter that marks its end.
template <typename T> struct [[hlslc::object]] AppendStructuredBuffer : hlslc::HasElements {
    /// Stores `value` at the end and advances the counter, without checking that there is room.
    [[hlslc::intrinsic("Append")]] void Append(T value);
};

/// A buffer of `T` that a shader takes from, with a counter that marks its end.
template <typename T> struct [[hlslc::object]] ConsumeStructuredBuffer : hlslc::HasElements {
    /// Takes the last element by lowering the counter, without checking that there is one.
    [[hlslc::intrinsic("Consume")]] T Consume();
};

/// Gives `index` back, marked as an index of resources that may differ between invocations.
template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("NonUniform")]]
T NonUniformResourceIndex(T index);
