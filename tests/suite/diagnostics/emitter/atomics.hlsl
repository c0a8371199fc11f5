// RUN: -fspv-use-unknown-image-format
RWTexture2D<uint> image;

[numthreads(1, 1, 1)]
void main() { InterlockedAdd(image[uint2(0, 0)], 1); }
