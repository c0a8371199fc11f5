// CHECK-NOT: OpDecorate %images_plain Coherent
// CHECK: OpDecorate %images_coherent Coherent
// CHECK-NOT: OpDecorate %images_plain Coherent
struct Images {
    RWTexture2D<uint> plain;
    globallycoherent RWTexture2D<uint> coherent;
};
Images images;

[numthreads(1, 1, 1)]
void main(uint2 at : SV_GroupID) { images.coherent[at] = images.plain[at]; }
