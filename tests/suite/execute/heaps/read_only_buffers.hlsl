// Each invocation reads another element of every array.
// FORMS: bound emulated native
// BUFFER Structured {Kind: StructuredBuffer}: 1 2 | 3 4
// BUFFER Bytes {Kind: ByteAddressBuffer}: 0 5 | 0 6
// BUFFER Constants {Kind: ConstantBuffer}: 0 0 0 0 7 0 0 0 | 0 0 0 0 8 0 0 0
// BUFFER Textured {Kind: StructuredBuffer}: 0 9 | 0 10
// BUFFER Texels {Kind: Buffer}: 0 11 | 0 12
// EXPECT Out: 2 5 7 9 11  4 6 8 10 12
#include "forms.hlsli"
struct Pair { uint words[2]; };
RESOURCE_ARRAY(0, Structured, 2, StructuredBuffer<Pair>)
RESOURCE_ARRAY(2, Bytes, 2, ByteAddressBuffer)
RESOURCE_ARRAY(4, Constants, 2, ConstantBuffer<Pair>)
RESOURCE_ARRAY(6, Textured, 2, TextureBuffer<Pair>)
RESOURCE_ARRAY(8, Texels, 2, Buffer<uint>)
RESOURCE(10, Out, RWStructuredBuffer<uint>);

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    Out[5 * id] = Structured(id)[0].words[1];
    Out[5 * id + 1] = Bytes(id).Load(4);
    Out[5 * id + 2] = Constants(id).words[1];
    Out[5 * id + 3] = Textured(id).words[1];
    Out[5 * id + 4] = Texels(id)[1];
}
