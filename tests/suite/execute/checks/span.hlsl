// A span asserts its bounds, which may be narrower than those of its allocation.
// RUN: -fsanitize=all
// EXPECT Out: 1 2 2 1
#include <vk/span.h>
#include "results.hlsli"

[numthreads(1, 1, 1)]
void main() {
    vk::Span<uint> all = vk::make_span(vk::test::allocate<uint>(8), 8), two = all.subspan(2, 2);
    two[0] = 1;
    two[1] = 2;
    put(two.front());
    put(two.back());
    put(two.last(2).size);
    put((uint)two.subspan(2, 0).empty());

    two[2] = 3;  // <- E0901
    two.subspan(1, 2);  // <- E0901
    two.subspan(0xffffffff, 2);  // <- E0901
    two.first(3);  // <- E0901
    two.last(3);  // <- E0901
    two.first(0).front() = 4;  // <- E0901
    vk::Span<uint> none = two.first(0);
    assert(none.empty());
}
