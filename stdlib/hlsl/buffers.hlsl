// Constant and structured buffers.

namespace hlslc {

struct HasElements {
    [[hlslc::intrinsic("buffer_size")]] void GetDimensions(out uint count, out uint stride);
};

template <typename T> struct LoadsElements : hlslc::HasElements {
    [[hlslc::intrinsic("load_element")]] T Load(uint index);
    [[hlslc::intrinsic("unsupported", "Vulkan reports the residency only of images")]]
    T Load(uint index, out uint status);
};

struct Counts {
    [[hlslc::intrinsic("increment_counter")]] uint IncrementCounter();
    [[hlslc::intrinsic("decrement_counter")]] uint DecrementCounter();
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
    [[hlslc::intrinsic("append")]] void Append(T value);
};

template <typename T> struct [[hlslc::object]] ConsumeStructuredBuffer : hlslc::HasElements {
    [[hlslc::intrinsic("consume")]] T Consume();
};

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("non_uniform")]]
T NonUniformResourceIndex(T index);
