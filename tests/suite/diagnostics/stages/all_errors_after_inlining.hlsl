// Each fault is reported once, also in a loop that is unrolled.
// RUN: -T lib_6_8 -fspv-target-env=vulkan1.3
struct Payload { uint word; };

[shader("pixel")]
float pixel(float x : X) : SV_Target {
    float sum = EvaluateAttributeCentroid(x + 1);
    [unroll] for (int i = 0; i < 2; ++i) sum += EvaluateAttributeAtSample(x * 2, i);
    return sum;
}

[shader("vertex")]
float vertex(float x : X) : Y {
    float first = EvaluateAttributeCentroid(x);
    return first + EvaluateAttributeAtSample(x, 0);
}

[shader("amplification"), numthreads(1, 1, 1)]
void amplification() {
    Payload local = {1};
    DispatchMesh(1, 1, 1, local);
}
