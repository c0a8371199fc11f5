// RUN: -fspv-use-unknown-image-format
RWTexture2D<uint> image;
RWStructuredBuffer<float> reals;

[numthreads(1, 1, 1)]
void main() {
    InterlockedAdd(image[uint2(0, 0)], 1);
    InterlockedCompareStoreFloatBitwise(reals[0], 1.0, 2.0);
}
