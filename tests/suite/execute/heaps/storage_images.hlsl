// Each invocation reads, writes and atomically updates another image of every shape.
// FORMS: bound emulated native
// BUFFER Line {Kind: RWTexture1D, OutputProps: {Width: 2}}: 1 0 | 2 0
// BUFFER Lines {Kind: RWTexture1DArray, OutputProps: {Width: 1, Layers: 2}}: 3 0 | 4 0
// BUFFER Sheet {Kind: RWTexture2D, OutputProps: {Width: 1, Height: 2}}: 5 0 | 6 0
// BUFFER Sheets {Kind: RWTexture2DArray, OutputProps: {Width: 1, Layers: 2}}: 7 0 | 8 0
// BUFFER Volume {Kind: RWTexture3D, OutputProps: {Width: 1, Height: 1, Depth: 2}}: 9 0 | 10 0
// EXPECT Line: 101 1 | 102 2
// EXPECT Lines: 103 3 | 104 4
// EXPECT Sheet: 105 5 | 106 6
// EXPECT Sheets: 107 7 | 108 8
// EXPECT Volume: 109 9 | 110 10
#include "forms.hlsli"
RESOURCE_ARRAY(0, Line, 2, RWTexture1D<uint>)
RESOURCE_ARRAY(2, Lines, 2, RWTexture1DArray<uint>)
RESOURCE_ARRAY(4, Sheet, 2, RWTexture2D<uint>)
RESOURCE_ARRAY(6, Sheets, 2, RWTexture2DArray<uint>)
RESOURCE_ARRAY(8, Volume, 2, RWTexture3D<uint>)

template <typename Image, typename Position> void update(Image image, Position second) {
    Position first = 0;
    image[second] = image[first];
    InterlockedAdd(image[first], 100);
}

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    update(Line(id), 1u);
    update(Lines(id), uint2(0, 1));
    update(Sheet(id), uint2(0, 1));
    update(Sheets(id), uint3(0, 0, 1));
    update(Volume(id), uint3(0, 0, 1));
}
