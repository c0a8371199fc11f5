// RUN: -T ps_6_6
namespace noise { float perlin(float2 p) { return p.x; } }
interface Shape { float area(); };
struct Square : Shape { float side; float area() { return side * side; } };
float blend(float2 a, float weight = 0.5) { return a.x * weight; }

[earlydepthstencl]
float4 main(float2 uv : UV) : SV_Target {
    vk::BufferPointer<uint> none = NULL;
    vec3 color = 0;
    float height = perlin(uv);
    Square square = {1};
    Shape shape = square;
    height += blend(uv, 1, 2) + cross(uv);
    retrun height;
}
