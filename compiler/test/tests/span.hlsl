// Tests of <vk/span.h> that pass.
#include <vk/span.h>

// A span of its own that holds 0, 10, 20...
vk::Span<uint> tens(uint count) {
    vk::Span<uint> span = vk::make_span(vk::test::allocate<uint>(count), count);
    for (uint i = 0; i < count; i++)
        span[i] = 10 * i;
    return span;
}

vk::BufferPointer<vk::BumpAllocator> allocator_of(uint blocks) {
    vk::BufferPointer<vk::BumpAllocator> allocator = vk::test::allocate<vk::BumpAllocator>(1);
    allocator->memory = vk::BufferPointer<void, 16>((uint64_t)vk::test::allocate<uint4>(blocks));
    allocator->capacity = blocks;
    return allocator;
}

namespace span {

[test] void front_and_back_are_its_ends() {
    vk::Span<uint> values = tens(4);
    assert(values.front() == 0 && values.back() == 30, "%u and %u", values.front(), values.back());
    values.front() = 1;
    values.back() += 1;
    assert(values.data[0] == 1 && values.data[3] == 31);
}

[test] void begin_and_end_enclose_every_element() {
    vk::Span<uint> values = tens(5);
    uint sum = 0;
    for (vk::BufferPointer<uint> it = values.begin(); it != values.end(); ++it)
        sum += *it;
    assert(sum == 100, "the sum is %u", sum);
}

[test] void parts_share_the_elements() {
    vk::Span<uint> values = tens(6);
    assert(values.first(2).size == 2 && values.first(2).back() == 10);
    assert(values.last(2).size == 2 && values.last(2).front() == 40);
    values.subspan(2, 3)[1] = 7;
    assert(values[3] == 7, "got %u", values[3]);
}

[test] void an_empty_part_may_lie_at_the_end() {
    vk::Span<uint> values = tens(3);
    assert(!values.empty());
    assert(values.subspan(3, 0).empty() && values.last(0).begin() == values.end());
}

}

namespace allocator {

[test] void requests_take_whole_blocks() {
    vk::BufferPointer<vk::BumpAllocator> allocator = allocator_of(4);
    vk::Span<uint> first = allocator->allocate<uint>(5), second = allocator->allocate<uint>(1);
    assert(first.size == 5 && second.data == first.data + 8);
    assert(allocator->used == 3, "%u blocks are used", allocator->used);
}

[test] void a_request_that_does_not_fit_gives_null() {
    vk::BufferPointer<vk::BumpAllocator> allocator = allocator_of(2);
    vk::Span<uint> refused = allocator->allocate<uint>(9);
    assert(refused.empty() && !refused.data);
    assert(allocator->allocate<uint4>(0xffffffff).empty());
    assert(allocator->allocate<uint>(8).size == 8);
    assert(!allocator->create(1u));
}

[test] void create_copies_its_value() {
    vk::BufferPointer<float2> place = allocator_of(1)->create(float2(1.5, -2));
    assert(all(*place == float2(1.5, -2)), "got %v2f", *place);
}

groupshared vk::BufferPointer<vk::BumpAllocator> shared_allocator;

[test] [numthreads(64, 1, 1)]
void threads_get_blocks_of_their_own(uint thread : SV_GroupIndex) {
    if (thread == 0) shared_allocator = allocator_of(64);
    AllMemoryBarrierWithGroupSync();
    vk::BufferPointer<uint> own = shared_allocator->create(thread);
    AllMemoryBarrierWithGroupSync();
    assert(*own == thread, "thread %u finds %u", thread, *own);
    assert(shared_allocator->used == 64);
}

}
