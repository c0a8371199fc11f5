// Where vectors are packed, long ones are too.
// RUN: -T cs_6_9 -fvk-use-scalar-layout
// RUN: -T cs_6_9 -fvk-use-dx-layout
// RUN(VK_EXT_shader_long_vector): -T cs_6_9 -fvk-use-scalar-layout -fspv-extension=SPV_EXT_long_vector -fspv-extension=KHR
// RUN(VK_EXT_shader_long_vector): -T cs_6_9 -fvk-use-dx-layout -fspv-extension=SPV_EXT_long_vector -fspv-extension=KHR
// BUFFER Records: 7 1 2 3 4 5 9  0*7
// EXPECT Records: 7 1 2 3 4 5 9  28 8 9 10 11 12 20
struct Record { uint before; vector<uint, 5> values; uint after; };
RWStructuredBuffer<Record> Records;

[numthreads(1, 1, 1)]
void main() {
    uint count;
    Records.GetDimensions(count, Records[1].before);
    Records[1].values = Records[0].values + Records[0].before;
    Records[1].after = sizeof(vector<uint, 5>);
}
