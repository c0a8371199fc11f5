struct Record {
    float4 v;
    column_major float2x2 m;
    uint bits : 3;
    void method() { &this; }
};
struct Tail { uint count; uint items[]; };
struct Push { vk::BufferPointer<Record> record; vk::BufferPointer<Tail> tail; uint plain; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Bound;
static uint kept;
groupshared uint tile;
uint make() { return 1; }
void parameters(uint copy, inout uint place) { &copy; &place; }

[numthreads(1, 1, 1)]
void main() {
    uint local;
    &local;
    &make();
    &kept;
    &tile;
    &push.plain;
    &Bound[0];
    &push.record->bits;
    &push.tail->items;
    &push.record->v.xy;
    &push.record->m[0];
}
