// What both shaders and the host share.
#pragma once
#include <vk/span.h>

namespace scene {

struct Sphere {
    float3 center;
    float radius;
};

/// A box along the axes.
struct Box {
    float3 low;
    float3 high;

    bool contains(float3 position) { return all(low <= position) && all(position <= high); }
};

}

namespace bvh {

/// How many invocations a group of either shader has.
static const uint GROUP_SIZE = 32;

enum class Kind : uint { Inner, Leaf };

typedef vk::BufferPointer<struct Node> NodePointer;

/// A node of a bounding-volume hierarchy.
struct Node {
    scene::Box bounds;
    /// Null in a leaf. The second is also null where a level has an odd number of nodes.
    NodePointer children[2];
    Kind kind : 1;
    /// The index of a leaf's sphere.
    uint sphere : 31;
};

}
