// RUN: -T ps_6_6
cbuffer Mixed { // <- W0366
    float4 placed : packoffset(c0);
    float4 loose;
    static float scale = 2; // <- W0374
};
cbuffer Twice { float4 moved : packoffset(c0) : packoffset(c1); }; // <- W0365
static const int WIDTH = 3;
struct Packed { uint bits : WIDTH; }; // <- W0367
struct Shared { globallycoherent RWByteAddressBuffer bytes; }; // <- W0376
Texture2DMS<float4> samples;

void sometimes(float x, out float y) { if (x > 0) y = 1; } // <- W0341
void always(float x, out float y) { if (x > 0) y = 1; else y = 2; }
void early(out float y) { y = y + 1; } // <- W0341

float4 main(sample centroid float2 uv : UV, // <- W0364
            float face : VFACE) : SV_Target { // <- W0375
    float self = self + 1; // <- W0340
    float unset, unused;
    [unroll] if (uv.x > 0) self++; // <- W0360
    [unroll(-1)] for (int i = 0; i < 2; i++) self++; // <- W0361
    [allow_uav_condition] for (int j = 0; j < 2; j++) self++; // <- W0368
    auto deduced = self; // <- W0370
    return deduced + unset + samples.GetSamplePosition(0).x; // <- W0369
}
