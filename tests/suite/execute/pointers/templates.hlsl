// MEMORY Data: 1 2 1.5 2.5
// PUSH: @Data
// EXPECT Data: 2 1 2.5 1.5
// EXPECT Out: 3 8 1
#if !__has_feature(hlsl_vk_buffer_pointer) || !defined(__hlslc__)
#error pointers are not announced
#endif
template <typename T> struct Span {
    vk::BufferPointer<const T> first;
    uint count;
    T sum() {
        T total = 0;
        for (uint i = 0; i < count; i++) total += first[i];
        return total;
    }
};
template <typename T> void swap(vk::BufferPointer<T> a, vk::BufferPointer<T> b) {
    T held = *a;
    *a = *b;
    *b = held;
}
struct Data { uint integers[2]; float2 reals; };
struct Push { vk::BufferPointer<Data, 16> data; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
    swap(&push.data->integers[0], &push.data->integers[1]);
    swap(&push.data->reals.x, &push.data->reals.y);
    Span<uint> span = { &push.data->integers[0], 2 };
    Out[0] = span.sum();
    Out[1] = sizeof(push.data);
    Out[2] = span.first == &push.data->integers[0];
}
