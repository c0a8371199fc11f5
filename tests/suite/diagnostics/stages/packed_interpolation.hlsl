// RUN: -T ps_6_0 -pack-optimized
struct Varyings {
    float2 uv : UV;
    int2 cell : CELL;
    nointerpolation float2 size : SIZE;
    uint material : MATERIAL;
};
float2 main(Varyings v) : SV_Target { return v.uv + v.cell + v.size + v.material; }
