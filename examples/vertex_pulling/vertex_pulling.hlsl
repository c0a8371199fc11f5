// Draws meshes without vertex buffers or descriptors: the vertex shader follows pointers.

struct Vertex {
    float2 position;
};

struct Mesh {
    vk::BufferPointer<const Vertex, 8> vertices;
    vk::BufferPointer<const uint> indices;
    float2 offset;
    uint glyph;
};

struct Arguments {
    vk::BufferPointer<const Mesh> meshes;
};

[[vk::push_constant]] Arguments arguments;

struct Interpolants {
    float4 position : SV_Position;
    nointerpolation uint glyph : GLYPH;
};

Interpolants vertex(uint corner : SV_VertexID, uint instance : SV_InstanceID) {
    Mesh mesh = arguments.meshes[instance];
    Vertex vertex = mesh.vertices[mesh.indices[corner]];
    Interpolants result = { float4(vertex.position + mesh.offset, 0, 1), mesh.glyph };
    return result;
}

uint pixel(Interpolants input) : SV_Target {
    return input.glyph;
}
