// Declares resources so that one test runs in every binding form. The harness defines HEAPS for the two kinds of heap.
// The type comes last because it may hold commas. An element of an array is `name(index)`, and the index may diverge.

#ifdef HEAPS

#define FROM_HEAP(heap, slot, name, ...) static __VA_ARGS__ name = heap[slot]
#define ARRAY_FROM_HEAP(heap, slot, name, ...)                               \
    __VA_ARGS__ name(uint index) {                                           \
        __VA_ARGS__ element = heap[NonUniformResourceIndex(slot + index)];   \
        return element;                                                      \
    }

#define RESOURCE(slot, name, ...) FROM_HEAP(ResourceDescriptorHeap, slot, name, __VA_ARGS__)
#define SAMPLER(slot, name, ...) FROM_HEAP(SamplerDescriptorHeap, slot, name, __VA_ARGS__)
#define RESOURCE_ARRAY(slot, name, length, ...) ARRAY_FROM_HEAP(ResourceDescriptorHeap, slot, name, __VA_ARGS__)
#define SAMPLER_ARRAY(slot, name, length, ...) ARRAY_FROM_HEAP(SamplerDescriptorHeap, slot, name, __VA_ARGS__)
#define COUNTED(slot)

#else

#define RESOURCE(slot, name, ...) [[vk::binding(slot)]] __VA_ARGS__ name
#define SAMPLER RESOURCE
#define RESOURCE_ARRAY(slot, name, length, ...)             \
    [[vk::binding(slot)]] __VA_ARGS__ name##_array[length]; \
    __VA_ARGS__ name(uint index) { return name##_array[NonUniformResourceIndex(index)]; }
#define SAMPLER_ARRAY RESOURCE_ARRAY
#define COUNTED(slot) [[vk::counter_binding(slot + 100)]]

#endif
