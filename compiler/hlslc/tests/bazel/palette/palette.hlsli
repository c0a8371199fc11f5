static const float3 SKY_BLUE = float3(0.25, 0.5, 1);
