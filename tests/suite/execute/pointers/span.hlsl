// Spans and the bump allocator. Six invocations ask for a block each, and there are four.
// MEMORY Values: 1 2 3 4 5 6
// MEMORY Heap: 0*16
// MEMORY Allocator: @Heap 4 0
// PUSH: @Values @Allocator
// EXPECT Out: 4 2 10 60 9 1 1
// EXPECT Values: 10 2 3 40 5 60
// EXPECT Heap: 7 7 7 0  7 7 7 0  7 7 7 0  7 7 7 0
#include <vk/span.h>
using namespace vk;
struct Push { BufferPointer<uint> values; BufferPointer<BumpAllocator> allocator; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Out;

[numthreads(6, 1, 1)]
void main(uint id : SV_GroupIndex) {
    BufferPointer<uint3> made = push.allocator->create(uint3(7, 7, 7));
    InterlockedAdd(Out[made ? 0 : 1], 1);
    if (id != 0) return;

    Span<uint> all = make_span(push.values, 6);
    all.front() *= 10;
    all.last(3)[0] *= 10;
    all.back() *= 10;
    Out[2] = all[0];
    Out[3] = all.subspan(4, 2).back();
    uint sum = 0;
    Span<uint> middle = all.first(3).last(2);
    for (BufferPointer<uint> p = middle.begin(); p != middle.end(); ++p) sum += *p + 2;
    Out[4] = sum;
    Out[5] = all.first(0).empty();
    Out[6] = !push.allocator->allocate<float4>(0xFFFFFFFF).data;
}
