// BUFFER Image {Kind: RWTexture2D, Format: Int32, Channels: 4, OutputProps: {Width: 2}}: 1 2 3 4 5 6 7 8
// EXPECT Image: 1 12 30 4 8 6 70 5
RWTexture2D<int4> Image;
void scale(inout int value) { value *= 10; }
void swap(inout int4 texel) { texel.xw = texel.wx; }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Image[uint2(0, 0)].y += 10;
    Image[uint2(0, 0)][id + 2] = 30;
    scale(Image[uint2(1, 0)].z);
    swap(Image[uint2(1, 0)]);
}
