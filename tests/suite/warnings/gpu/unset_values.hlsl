// RUN: -Wgpu -Wno-parameter-usage -fspv-target-env=vulkan1.3
RWStructuredBuffer<float> data;
struct Light { float3 color; float range; float scaled() { return range * 2; } }; // <- W0774
struct Pair { float a, b; };

bool find(float x, out float found) {
    if (x < 0) return false;
    found = x;
    return true;
}
float first(Pair pair) { return pair.a; }

void harmless(uint n, float x, float y) {
    float both;
    if (x > 0) both = 1; else both = y;
    data[0] = both;
    float guarded;
    if (x > 1) guarded = y;
    data[1] = 0;
    if (x > 1 && y > 0) data[1] = guarded;
    float complement;
    if (x > y) complement = 1;
    if (x <= y) complement = 2;
    data[2] = complement;
    float result;
    if (find(x, result)) data[3] = result;
    float best;
    int index = -1;
    for (uint i = 0; i < n; i++) if (data[i] > x) { best = data[i]; index = i; }
    if (index >= 0) data[4] = best;
    float previous;
    for (uint j = 0; j < n; j++) {
        if (j > 0) data[j] += previous;
        previous = data[j];
    }
    Pair half_set;
    half_set.a = x;
    data[5] = first(half_set);
    float4 lanes;
    lanes.xy = x;
    data[6] = (lanes * 2).y;
    float covered;
    switch (n & 1) { case 0: covered = x; break; case 1: covered = y; break; }
    data[7] = covered;
    float top;
    switch (n >> 31) { case 0: top = x; break; case 1: top = y; break; }
    data[7] += top;
    float leader;
    if (WaveIsFirstLane()) leader = x;
    data[8] = WaveReadLaneFirst(leader);
    float filled[8];
    for (uint k = 0; k < n; k++) filled[k] = k;
    data[9] = filled[n / 2];
    float twice;
    if (x > 2 && y > 2) twice = 1;
    data[10] = 0;
    if (x > 2 && y > 2) data[10] = twice;
}

void faulty(uint n, float x) {
    float never;
    data[0] = never; // <- W0774
    float sometimes;
    if (x > 0) sometimes = 1;
    float copy = sometimes; // <- W0774
    data[1] = copy + 1;
    float sum;
    for (uint i = 0; i < n; i++) sum += data[i]; // <- W0774
    data[2] = sum;
    float result;
    find(x, result);
    if (result > 2) data[3] = 0; // <- W0774
    Light light;
    light.color = x;
    data[4] = light.scaled();
    float3 lanes;
    lanes.xy = x;
    data[5] = length(lanes); // <- W0774
    float last;
    for (uint j = 0; j < n; j++) last = data[j];
    data[6] = last; // <- W0774
    float table[4];
    data[7] = table[n]; // <- W0774
    float cases;
    switch (n) { case 0: cases = x; break; case 1: cases = -x; break; }
    data[8] = cases; // <- W0774
    float histogram[4];
    for (uint k = 0; k < 4; k++) histogram[k] += x; // <- W0774
    data[9] = histogram[2];
}

[numthreads(1, 1, 1)]
void main(uint n : SV_GroupID) {
    harmless(n, data[20], data[21]);
    faulty(n, data[22]);
}
