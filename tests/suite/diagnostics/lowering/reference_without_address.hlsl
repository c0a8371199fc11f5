RWTexture2D<uint2> Image;

[numthreads(1, 1, 1)]
void main() { InterlockedAdd(Image[uint2(0, 0)].y, 1); }
