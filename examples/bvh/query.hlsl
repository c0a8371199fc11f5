// Counts the spheres around each of some positions, by a walk of the tree.
#include "tree.hlsli"

namespace bvh {

/// The most levels that a tree may have.
static const uint MAX_DEPTH = 24;

struct Query {
    float3 position;
    /// The answer: how many spheres hold the position.
    uint count;
    /// Each query names its tree. That also suits lavapipe, which mishandles a walk that all share.
    NodePointer root;
};

struct QueryArguments {
    vk::Span<scene::Sphere> spheres;
    vk::Span<Query> queries;
};

}

[[vk::push_constant]] bvh::QueryArguments arguments;

[numthreads(bvh::GROUP_SIZE, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    if (id >= arguments.queries.size)
        return;
    float3 position = arguments.queries[id].position;
    bvh::NodePointer stack[bvh::MAX_DEPTH];
    uint size = 0;
    stack[size++] = arguments.queries[id].root;

    while (size > 0) {
        bvh::NodePointer node = stack[--size];
        if (!node || !node->bounds.contains(position))
            continue;
        if (node->kind == bvh::Kind::Inner) {
            stack[size++] = node->children[0];
            stack[size++] = node->children[1];
            continue;
        }
        scene::Sphere sphere = arguments.spheres[node->sphere];
        float3 offset = position - sphere.center;
        if (dot(offset, offset) <= sphere.radius * sphere.radius)
            arguments.queries[id].count++;
    }
}
