// RUN: -T lib_6_6 -fspv-target-env=vulkan1.3
struct Inner { float value : INNER; };

[shader("vertex")] void missing(float value) {}
[shader("vertex")] void misplaced(float depth : SV_Depth) {}
[shader("vertex")] void unknown(float value : SV_Colour) {}
[shader("vertex")] void twice(float a : A, float b : A) {}
[shader("vertex")] void overridden(Inner inner : OUTER) {}
[shader("vertex")] float4 legacy() : POSITION { return 0; }
[shader("vertex")] float3 narrow() : SV_Position { return 0; }
[shader("vertex")] void pointer(vk::BufferPointer<float> address : ADDRESS) {}
[shader("vertex")] void huge(float4 values[100000] : VALUES) {}
[shader("vertex")] void partial([[vk::location(1)]] float a : A, float b : B) {}
[shader("vertex")] void overlap([[vk::location(1)]] float2x2 a : A, [[vk::location(2)]] float b : B) {}
[shader("vertex")] void built_in([[vk::builtin("DrawIndex")]] float draw : DRAW) {}
[shader("pixel")] void smooth(centroid int value : VALUE) {}
[shader("pixel")] void weights(float3 a : SV_Barycentrics0, float3 b : SV_Barycentrics1) {}
[shader("pixel")] void blend([[vk::location(0), vk::index(2)]] out float4 color : SV_Target) {}
