#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 256) in;

layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 16) buffer Node { Node next; uint value; };

layout(push_constant) uniform Arguments { Node nodes; };
layout(binding = 1) buffer Hashes { uint hashes[]; };

void main() {
    uint id = gl_GlobalInvocationID.x;
    Node node = nodes + id;
    uint hash = 0;
    for (uint steps = 0; steps < 64 && uint64_t(node) != 0; steps++) {
        hash = hash * 31 + node.value;
        node = node.next;
    }
    hashes[id] = hash;
}
