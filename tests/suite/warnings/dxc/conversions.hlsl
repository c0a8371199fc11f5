RWStructuredBuffer<float4> data;
globallycoherent RWByteAddressBuffer coherent;
struct Flags { uint low : 3; int high : 2; };

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupID) {
    float3 cut = data[0]; // <- W0301
    float3 cast = (float3)data[0];
    double wide = data[1].x;
    float narrow = wide; // <- W0310
    min16float small = data[1].y; // <- W0310
    min16float constant = 0.5f;
    min10float promoted = 1; // <- W0311
    RWByteAddressBuffer plain = coherent; // <- W0312
    int rounded = 0.5; // <- W0313
    int whole = 2.0;
    min16uint wrapped = 70000; // <- W0314
    uint all_bits = -1;
    Flags flags = (Flags)0;
    flags.low = 8; // <- W0315
    flags.high = -2;
    int huge = 1e10 * 2; // <- W0316
    uint bit = 1 << i; // <- W0317
    uint typed_bit = 1u << i;
    float infinite = 1e39f; // <- W0205
}
