// Three spheres on a chequered floor, traced in a pixel shader. Edit this file or palette.hlsli while the
// example runs, and it draws the picture again.

#include "palette.hlsli"

struct Arguments {
    float2 size;
};

[[vk::push_constant]] Arguments arguments;

struct Hit {
    float distance;
    float3 normal;
    float3 color;
};

static const float far = 1e6;
static const float3 sun = normalize(float3(-0.6, 0.8, -0.5));
static const float4 spheres[] = { -2.1, 0.8, 0.4, 0.8,  0, 1.1, 1, 1.1,  1.9, 0.6, -0.2, 0.6 };

Hit trace(float3 origin, float3 direction) {
    Hit hit = { far, 0, 1, 0, sky(direction) };
    if (direction.y < 0) {
        hit.distance = -origin.y / direction.y;
        int2 square = floor((origin + direction * hit.distance).xz);
        float3 tile = (square.x ^ square.y) & 1 ? dark_tile : light_tile;
        hit.color = lerp(tile, hit.color, 1 - exp(-0.003 * hit.distance * hit.distance));
    }
    for (uint i = 0; i < 3; i++) {
        float3 offset = origin - spheres[i].xyz;
        float along = dot(offset, direction);
        float depth = along * along - dot(offset, offset) + spheres[i].w * spheres[i].w;
        float distance = -along - sqrt(max(depth, 0));
        if (depth > 0 && distance > 0.001 && distance < hit.distance) {
            hit.distance = distance;
            hit.normal = normalize(offset + direction * distance);
            hit.color = sphere_colors[i];
        }
    }
    return hit;
}

float3 shade(float2 position) {
    float2 screen = (position - arguments.size / 2) / arguments.size.y;
    float3 origin = float3(0, 1.5, -5), direction = normalize(float3(screen.x, -screen.y - 0.1, 1.6));
    float3 color = 0, weight = 1;
    for (uint bounce = 0; bounce < 3; bounce++) {
        Hit hit = trace(origin, direction);
        if (hit.distance == far)
            return color + weight * hit.color;
        origin += direction * hit.distance + hit.normal * 0.001;
        float light = trace(origin, sun).distance == far ? saturate(dot(hit.normal, sun)) : 0;
        color += weight * 0.8 * hit.color * (0.35 + 0.85 * light);
        weight *= 0.2;
        direction = reflect(direction, hit.normal);
    }
    return color;
}

// One triangle that covers the picture.
float4 vertex(uint corner : SV_VertexID) : SV_Position {
    return float4(corner & 1 ? 3 : -1, corner & 2 ? 3 : -1, 0, 1);
}

float4 pixel(float4 position : SV_Position) : SV_Target {
    float3 color = 0;
    for (uint i = 0; i < 4; i++)
        color += shade(position.xy + float2(i & 1, i >> 1) / 2 - 0.25) / 4;
    return float4(pow(saturate(color), 1 / 2.2), 1);
}
