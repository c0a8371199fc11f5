// RUN: -Wgpu
// Each iteration hands a thread's index one variable further.
RWStructuredBuffer<uint> data;

[numthreads(8, 1, 1)]
void main(uint i : SV_GroupIndex) {
    uint relay[80] = (uint[80])0;
    while (data[0] > 0) {
        [unroll] for (int k = 0; k < 79; k++) relay[k] = relay[k + 1];
        relay[79] = i;
        data[1] = relay[0];
    }
}
