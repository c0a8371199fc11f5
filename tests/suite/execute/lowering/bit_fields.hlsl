// BUFFER Flags: 0xffffffff 0
// EXPECT Flags: 0xffffff2f 0x7d
// EXPECT Out: 2 -3 15  1 -1 9  1 7 9  3
struct Packed { uint low : 4; uint middle : 4; uint high : 24; int small : 3; int rest : 5; };
struct Three { uint a : 2; int b : 3; uint c; };
RWStructuredBuffer<Packed> Flags;
RWStructuredBuffer<int> Out;
void bump(inout uint value) { value += 2; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = (Flags[0].middle = 0x12);
    Flags[0].small = 5;
    Out[1] = Flags[0].small;
    Flags[0].rest += 15;
    Out[2] = Flags[0].rest;
    Three three = { 5, 7, 9 };
    Out[3] = three.a; Out[4] = three.b; Out[5] = three.c;
    // As in DXC, a cast sees the integers that hold the bit-fields.
    int3 flat = (int3)three;
    Out[6] = flat.x; Out[7] = flat.y; Out[8] = flat.z;
    bump(three.a);
    Out[9] = three.a;
}
