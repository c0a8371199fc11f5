#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 256) in;

layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node left; Node right; uint key; uint value; };

layout(push_constant) uniform Arguments { Node root; uint side; };
layout(binding = 1) buffer Sums { uint sums[]; };

void main() {
    uint id = gl_GlobalInvocationID.x;
    uint low = id * 2654435761u & (side * side - 1), high = low + 16;
    Node stack[24];
    uint depth = 0, sum = 0;
    stack[depth++] = root;
    while (depth > 0) {
        Node node = stack[--depth];
        uint key = node.key;
        if (key >= low && key <= high) sum += node.value;
        if (key > low && uint64_t(node.left) != 0) stack[depth++] = node.left;
        if (key < high && uint64_t(node.right) != 0) stack[depth++] = node.right;
    }
    sums[id] = sum;
}
