// RUN: -T ps_6_1 -E computed
// RUN: -T ps_6_1 -E smooth
// RUN: -T vs_6_1 -E vertex
// RUN: -T as_6_5 -E amplify
// RUN: -T ms_6_5 -E mesh
struct Payload { uint value; };
struct Corner { float4 position : SV_Position; };

float computed(float value : VALUE) : SV_Target { return EvaluateAttributeCentroid(value + 1); }

float smooth(float value : VALUE) : SV_Target { nointerpolation float copy = value; return GetAttributeAtVertex(copy, 1); }

float vertex(float value : VALUE) : VALUE { return EvaluateAttributeAtSample(value, 1); }

[numthreads(1, 1, 1)]
void amplify() {
    Payload local = { 1 };
    DispatchMesh(1, 1, 1, local);
}

[numthreads(1, 1, 1)]
[outputtopology("line")]
void mesh(out vertices Corner corners[2], out indices uint2 lines[1]) { corners[0].position.y *= 2; }
