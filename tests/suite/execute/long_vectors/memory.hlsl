// Long vectors in each kind of memory. Under the default rule each starts at a multiple of 16 bytes.
// RUN: -T cs_6_9 -enable-16bit-types
// RUN: -T cs_6_9 -enable-16bit-types -fvk-use-gl-layout -fspv-target-env=vulkan1.1
// RUN(VK_EXT_shader_long_vector): -T cs_6_9 -enable-16bit-types -fspv-extension=SPV_EXT_long_vector -fspv-extension=KHR
// RUN(VK_EXT_shader_long_vector): -T cs_6_9 -enable-16bit-types -fvk-use-gl-layout -fspv-target-env=vulkan1.1 -fspv-extension=SPV_EXT_long_vector -fspv-extension=KHR
// BUFFER Records: 7 0 0 0  1.0 2.0 3.0 4.0 5.0  9 0 0  1 0 1 0 0 1 0 0   0*20
// EXPECT Records: 7 0 0 0  1.0 2.0 3.0 4.0 5.0  9 0 0  1 0 1 0 0 1 0 0   7 _ _ _ 2.0 4.0 6.0 8.0 0.5  9 _ _  0 1 0 1 1 0 _ _
// BUFFER Rows: 1 2 3 4 5 6 0 0  0*8
// EXPECT Rows: 1 2 3 4 5 6 0 0  11 22 33 44 56 66 _ _
// BUFFER Bytes: 0x00020001 0x00040003 0x00060005 0x00080007 0*4
// EXPECT Bytes: 0x00020001 0x00040003 0x00060005 0x00080007 0x00060004 0x000a0008 0x000e000c 0x00000010
// MEMORY Far: 1 2 3 4 5 0 0 0  0*8
// EXPECT Far: 1 2 30 4 5 0 0 0  2 3 4 5 6 _ _ _
// PUSH: @Far 4
struct Record { uint before; vector<float, 5> values; uint after; vector<bool, 6> flags; };
struct Arguments { vk::BufferPointer<vector<uint, 5> > far; uint four; };

RWStructuredBuffer<Record> Records;
RWStructuredBuffer<vector<uint, 6> > Rows;
RWByteAddressBuffer Bytes;
[[vk::push_constant]] Arguments arguments;
groupshared vector<uint, 6> exchanged[2];

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    exchanged[lane] = Rows.Load(0) * (lane ? 10 : 1);
    GroupMemoryBarrierWithGroupSync();
    if (lane > 0) return;
    InterlockedAdd(exchanged[1][arguments.four], 1);
    Rows[1] = exchanged[0] + exchanged[1];

    Record record = Records[0];
    record.values *= 2;
    record.flags = !record.flags;
    Records[1] = record;
    Records[1].values[arguments.four] = 0.5;

    Bytes.Store(16, Bytes.Load<vector<uint16_t, 7> >(2) * (uint16_t)2);

    arguments.far[1] = arguments.far.Get() + 1;
    *&arguments.far.Get()[arguments.four - 2] *= 10;
}
