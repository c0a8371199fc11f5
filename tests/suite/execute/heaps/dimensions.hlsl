// The buffers are picked uniformly, for the sake of lavapipe.
// FORMS: bound emulated native
// BUFFER Structured: 0*2 | 0*6
// BUFFER Bytes: 0*5
// BUFFER Texels {Kind: Buffer}: 0*7
// BUFFER Image {Kind: Texture2D, OutputProps: {Width: 2, Height: 3}}: 0*6
// PUSH: 1
// EXPECT Out: 3 8 20 7 2 3
#include "forms.hlsli"
RESOURCE_ARRAY(0, Structured, 2, StructuredBuffer<uint2>)
RESOURCE(2, Bytes, RWByteAddressBuffer);
RESOURCE(3, Texels, Buffer<uint>);
RESOURCE(4, Image, Texture2D<uint>);
RESOURCE(5, Out, RWStructuredBuffer<uint>);
struct Push { uint which; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    Structured(push.which).GetDimensions(Out[0], Out[1]);
    Bytes.GetDimensions(Out[2]);
    Texels.GetDimensions(Out[3]);
    Image.GetDimensions(Out[4], Out[5]);
}
