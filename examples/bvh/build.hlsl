// Makes one level of the tree: a leaf for each sphere, or a parent for each two nodes of the level below.
#include "tree.hlsli"

namespace bvh {

struct BuildArguments {
    vk::BufferPointer<vk::BumpAllocator> allocator;
    /// Neighbours in this list should be neighbours in space.
    vk::Span<scene::Sphere> spheres;
    /// Empty for the level of the leaves.
    vk::Span<NodePointer> below;
    vk::Span<NodePointer> level;
};

Node leaf(scene::Sphere sphere, uint index) {
    Node node = (Node)0;
    node.bounds.low = sphere.center - sphere.radius;
    node.bounds.high = sphere.center + sphere.radius;
    node.kind = Kind::Leaf;
    node.sphere = index;
    return node;
}

Node parent(vk::Span<NodePointer> children) {
    Node node = (Node)0;
    node.bounds.low = min(children.front()->bounds.low, children.back()->bounds.low);
    node.bounds.high = max(children.front()->bounds.high, children.back()->bounds.high);
    for (uint i = 0; i < children.size; i++)
        node.children[i] = children[i];
    return node;
}

}

[[vk::push_constant]] bvh::BuildArguments arguments;

[numthreads(bvh::GROUP_SIZE, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    if (id >= arguments.level.size)
        return;
    vk::Span<bvh::NodePointer> below = arguments.below;
    bvh::Node node = below.empty() ? bvh::leaf(arguments.spheres[id], id)
                                   : bvh::parent(below.subspan(2 * id, min(2, below.size - 2 * id)));
    arguments.level[id] = arguments.allocator->create(node);
}
