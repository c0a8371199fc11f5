// Shades a list of sprites. Pointers lead to the data, and the data names its textures by heap slot.

struct Material {
    uint albedo;  // A slot of the resource heap.
    uint filter;  // A slot of the sampler heap.
    float gain;
};

struct Sprite {
    vk::BufferPointer<Material> material;  // Null for a sprite without a texture.
    float u;
};

struct Arguments {
    vk::BufferPointer<Sprite> sprites;
    uint count;
    uint output;  // A slot of the resource heap.
};
[[vk::push_constant]] Arguments arguments;

// Resources are values: they can be members, parameters and results.
struct Surface {
    Texture2D<float> albedo;
    SamplerState filter;

    float at(float u) { return albedo.SampleLevel(filter, float2(u, 0.5), 0); }
};

Surface surface_of(vk::BufferPointer<Material> material) {
    Surface surface;
    surface.albedo = ResourceDescriptorHeap[NonUniformResourceIndex(material->albedo)];
    surface.filter = SamplerDescriptorHeap[NonUniformResourceIndex(material->filter)];
    return surface;
}

[numthreads(64, 1, 1)]
void main(uint index : SV_DispatchThreadID) {
    if (index >= arguments.count) return;
    Sprite sprite = arguments.sprites[index];
    RWStructuredBuffer<float> output = ResourceDescriptorHeap[arguments.output];
    output[index] = sprite.material ? surface_of(sprite.material).at(sprite.u) * sprite.material->gain : 0;
}
