// RUN: -Wgpu -fspv-target-env=vulkan1.3
[[vk::binding(0, 1)]] Buffer<uint> buffers[];
[[vk::binding(0, 2)]] ByteAddressBuffer few[4];
[[vk::binding(0, 3)]] RWStructuredBuffer<uint> data;

uint read(uint index) { return buffers[index][0]; }
uint read_any(uint index) { return buffers[index][0]; } // <- W0770

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex, uint group : SV_GroupID) {
    uint mine = data[i], sum = read(group) + read(data[group]);
    sum += read(NonUniformResourceIndex(mine)) + read(NonUniformResourceIndex(mine) + 1);
    sum += read(WaveReadLaneFirst(mine)) + read(WaveActiveMax(mine));
    if (mine > 3) sum += read(group + 1);
    if (WaveIsFirstLane()) sum += read(mine);
    if (i == 0) sum += read(mine + 2);
    if (WaveActiveAllEqual(mine)) sum += read(mine * 2);
    for (;;) {
        if (WaveReadLaneFirst(mine) == mine) {
            sum += read(mine * 3);
            break;
        }
    }
    for (uint bits = data[group]; bits != 0;) {
        uint bit = firstbitlow(bits);
        bits ^= 1u << bit;
        if (mine == 7) continue;
        sum += read(bit);
    }
    Buffer<uint> unused = buffers[mine + 9];
    sum += (mine > 1 ? buffers[NonUniformResourceIndex(i)] : buffers[0])[0];

    sum += read_any(mine);
    sum += buffers[mine][1]; // <- W0770
    sum += few[i % 4].Load(0); // <- W0770
    uint chosen = 0;
    if (mine > 5) chosen = 1;
    sum += buffers[chosen][0]; // <- W0770
    ByteAddressBuffer heaped = ResourceDescriptorHeap[mine]; // <- W0770
    ByteAddressBuffer marked = ResourceDescriptorHeap[NonUniformResourceIndex(mine)];
    data[i] = sum + heaped.Load(0) + marked.Load(0);
}
