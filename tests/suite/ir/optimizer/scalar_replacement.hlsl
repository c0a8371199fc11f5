// Only the member that a branch changes gets a result, and only the one that a loop writes a parameter.
RWStructuredBuffer<float> Data;
struct Surface { float albedo, roughness, metalness; };

void wet(inout Surface surface) { surface.roughness *= Data[2]; }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Surface surface = {Data[0], Data[1], 0.5};
    [branch] if (id > 3) surface.albedo = 1;
    for (uint i = 0; i < id; i++) wet(surface);
    Data[0] = surface.albedo + surface.roughness + surface.metalness;
}
