// What the tests of hit objects share.
RaytracingAccelerationStructure Scene : register(t1);
RWStructuredBuffer<float> Out : register(u0);
struct Payload { float value; };
static const RayDesc ray = { float3(0, 0, -1), 0.5, float3(0, 0, 1), 10 };

dx::HitObject trace(inout Payload payload) {
    return dx::HitObject::TraceRay(Scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, payload);
}
