// Neighbouring invocations store the two halves of each word, and none may undo another's store.
// RUN: -enable-16bit-types
// BUFFER Halves: 0xffffffff*4
// BUFFER Mixed: 0xffffffff*6
// EXPECT Halves: 0x00020001 0x00040003 0x00060005 0x00080007
// EXPECT Mixed: 0x0001ffff 0x00030002 0x00050004 0xffff0006 7 0xffffffff
// EXPECT Out: 1 2 3 6
RWByteAddressBuffer Halves, Mixed;
RWStructuredBuffer<uint> Out;
struct Record { uint16_t a, b, c; uint d; };

[numthreads(8, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    Halves.Store<uint16_t>(2 * id, uint16_t(id + 1));
    if (id != 1) return;
    Record record = { 4, 5, 6, 7 };
    Mixed.Store<uint16_t3>(2 * id, uint16_t3(1, 2, 3));
    Mixed.Store<Record>(8 * id, record);
    uint16_t3 loaded = Mixed.Load<uint16_t3>(2 * id);
    for (uint i = 0; i < 3; ++i) Out[i] = loaded[i];
    Out[3] = Mixed.Load<Record>(8 * id).c;
}
