#pragma once
#include <limits.hlsli>
#include "palette.hlsli"

struct Light { float3 colour; float power; };
StructuredBuffer<Light> Lights;

float3 shine(uint index) { return Lights[index % MAX_LIGHTS].colour * SKY_BLUE + AMBIENT; }
