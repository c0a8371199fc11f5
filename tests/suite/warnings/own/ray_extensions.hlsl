// RUN: -Wdxc-compat -T lib_6_10 -fspv-target-env=vulkan1.3
RWBuffer<float> output;
struct Payload { float height; };

[shader("raygeneration")]
void generate() {
    dx::HitObject hit = dx::HitObject::MakeNop(); // <- W0305
    dx::MaybeReorderThread(hit); // <- W0305
    output[0] = hit.IsHit();
}

[shader("closesthit")]
void shade(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
    payload.height = TriangleObjectPositions().p0.y; // <- W0305
}
