// Each `assert` fails at its own line, or is silent, and the shader goes on.
// RUN: -fsanitize=assert
// RUN: -fsanitize=all -fspv-debug=vulkan-with-source
// BUFFER In: 3 @In
// EXPECT Out: 1 1 1 1
ByteAddressBuffer In;
RWStructuredBuffer<uint> Out;

void require_even(uint number) {
    assert(number % 2 == 0, "%u is odd", number);  // <- E0901
}

[noinline] void require_small(uint number) {
    assert(number < 100);
    assert(number < 2);  // <- E0901
}

[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    uint three = In.Load(0);
    assert(three == 3);
    assert(id != three);  // <- E0901
    assert(false, "%v2f %d %lu", float2(1, 2), -1, 1ull << 40);  // <- E0901
    if (three > 5) assert(false);
    require_even(id);
    require_small(id);
    assert(++Out[id] == 1, "the condition is evaluated once");

    vk::BufferPointer<uint> some = vk::BufferPointer<uint>(In.Load<uint64_t>(4)), none = nullptr;
    assert(some);
    assert(none, "it is %p", none);  // <- E0901
}
