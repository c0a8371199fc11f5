// Constant and structured buffers.

namespace hlslc {

struct HasElements {
    [[hlslc::intrinsic("BufferSize")]] void GetDimensions(out uint count, out uint stride);
};

template <typename T> struct LoadsElements : hlslc::HasElements {
    [[hlslc::intrinsic("LoadElement")]] T Load(uint index);
    [[hlslc::intrinsic("Unsupported", "Vulkan reports the residency only of images")]]
    T Load(uint index, out uint status);
};

struct Counts {
    [[hlslc::intrinsic("IncrementCounter")]] uint IncrementCounter();
    [[hlslc::intrinsic("DecrementCounter")]] uint DecrementCounter();
};

}

template <typename T> struct [[hlslc::object]] ConstantBuffer {};
template <typename T> struct [[hlslc::object]] TextureBuffer {};

template <typename T> struct [[hlslc::object]] StructuredBuffer : hlslc::LoadsElements<T> {};

template <typename T> struct [[hlslc::object]] RWStructuredBuffer
    : hlslc::LoadsElements<T>, hlslc::Counts {};

template <typename T> struct [[hlslc::object]] RasterizerOrderedStructuredBuffer
    : hlslc::LoadsElements<T>, hlslc::Counts {};

template <typename T> struct [[hlslc::object]] AppendStructuredBuffer : hlslc::HasElements {
    [[hlslc::intrinsic("Append")]] void Append(T value);
};

template <typename T> struct [[hlslc::object]] ConsumeStructuredBuffer : hlslc::HasElements {
    [[hlslc::intrinsic("Consume")]] T Consume();
};

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("NonUniform")]]
T NonUniformResourceIndex(T index);
