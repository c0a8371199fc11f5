// RUN: -T vs_6_6 -fspv-target-env=vulkan1.2
float4 main() : SV_Position {
    return float4(WorldRayOrigin().x,
                  PrimitiveIndex(),
                  GetGroupWaveCount(),
                  IsHelperLane());
}
