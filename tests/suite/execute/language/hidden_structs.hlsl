// After `struct` and before `::`, a variable hides nothing.
// EXPECT Out: 1 2 3
RWStructuredBuffer<uint> Out;

struct Light { uint power; static const uint most = 3; };
static uint Light = 1;
struct Ray { uint length; };

[numthreads(1, 1, 1)]
void main() {
    uint Ray = 2;
    struct Light light = {Light};
    struct Ray ray = {Ray};
    Out[0] = light.power;
    Out[1] = ray.length;
    Out[2] = Light::most;
}
