// None of these stops a build with -WX.
// RUN: -WX -fspv-target-env=vulkan1.3
struct Box { float3 low; float3 high; };
struct Tight { float4 a; float b; };
struct Turn { row_major float2x2 m; };
struct Counter { uint n; void bump() { n++; } uint get() { return n; } };
template <typename T> struct Holder { T value; };
RWByteAddressBuffer arena;
StructuredBuffer<Counter> counters;
RWStructuredBuffer<Counter> writable;
StructuredBuffer<Holder<row_major float2x2> > kept; // <- W0382
StructuredBuffer<Holder<column_major float2x2> > usual;

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupID) {
    Box box = arena.Load<Box>(0); // <- W0380
    arena.Store(32, box); // <- W0380
    arena.Store(64, arena.Load<Tight>(128));
    arena.Store(96, arena.Load<Turn>(0).m[0][1]); // <- W0381
    counters[0].bump(); // <- W0383
    writable[counters[0].get()].bump();
    printf("%u %f %v3f %%", i, box.low.x, box.low);
    printf("%f", i); // <- W0384
    printf("%u %u", i); // <- W0384
    printf("%u", i, i); // <- W0384
    printf("%v2f", box.low); // <- W0384
}
