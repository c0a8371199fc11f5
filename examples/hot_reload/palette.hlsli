static const float3 sphere_colors[] = { 0.9, 0.2, 0.1,  0.1, 0.35, 0.9,  0.95, 0.7, 0.1 };
static const float3 light_tile = 0.75, dark_tile = 0.3;

float3 sky(float3 direction) {
    return lerp(float3(0.8, 0.85, 0.9), float3(0.2, 0.4, 0.8), saturate(direction.y * 3));
}
