// Wave and quad operations in a group of four lanes, which fits the smallest wave. Each EXPECT line
// has a value for each lane.
// RUN:
// RUN: -fspv-extension=SPV_KHR_compute_shader_derivatives
// BUFFER In: 3 -1 3 5
StructuredBuffer<int> In;
RWStructuredBuffer<int> Out;
static uint slot;

void put(int value) {
    Out[slot] = value;
    slot += 4;
}

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    slot = lane;
    int x = In[lane];
    int2x2 m = {x, 1, 2, -x};

    put(WaveGetLaneIndex() + 10 * WaveIsFirstLane());
    // EXPECT Out: 10 1 2 3
    put(WaveActiveMin(x) + 10 * WaveActiveMin((uint)x) + 100 * WaveActiveMax((float)x));
    // EXPECT Out: 529*4
    put(WavePrefixProduct(x));
    // EXPECT Out: 1 3 -3 -9
    put(WavePrefixCountBits(x > 0) + 10 * WaveActiveCountBits(x == 3));
    // EXPECT Out: 20 21 21 22
    put(WaveActiveBitXor((uint)x));
    // EXPECT Out: -6*4
    put(dot(WaveActiveSum(m)[1], int2(100, 1)));
    // EXPECT Out: 790*4
    put(WaveReadLaneAt(m, 3 - lane)._22);
    // EXPECT Out: -5 -3 1 -3
    put(dot((int4)WaveActiveAllEqual(m), int4(1, 2, 4, 8)));
    // EXPECT Out: 6*4
    put(WaveMultiPrefixCountBits(x > 0, lane % 2 ? 0xa : 0x5));
    // EXPECT Out: 0 0 1 0
    put(QuadReadAcrossDiagonal(x) + 10 * QuadReadLaneAt(x, 1));
    // EXPECT Out: -5 -7 -11 -7
    put(QuadAny(x < 0) + 2 * QuadAll(x > 0) + 4 * QuadAll(x != 0));
    // EXPECT Out: 5*4
    put(ddx_fine((float)x) + 10 * ddy_fine((float)x));
    // EXPECT Out: -4 56 2 62
}
