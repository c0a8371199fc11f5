// Builds a bounding-volume tree on the device, queries it there, and checks both on the host.
#include <cstdio>
#include <vector>

#include "build_code.h"
#include "device.hpp"
#include "query_code.h"
#include "shader_types.hpp"

using hlslc::DeviceAddress;

constexpr uint32_t SPHERES = 100;
constexpr uint32_t QUERIES = 50;

/// One buffer for everything, and the way from its device addresses to its mapped bytes.
class Arena {
public:
    explicit Arena(const Device &device) : device(device) {}

    template <typename T>
    DeviceAddress<T> allocate(uint32_t count) {
        DeviceAddress<T> first{device.address() + used};
        used += (count * first.stride() + 15) / 16 * 16;
        return first;
    }

    template <typename T>
    T &operator[](DeviceAddress<T> place) const {
        return *reinterpret_cast<T *>(device.mapped() + (place.address - device.address()));
    }

private:
    const Device &device;
    uint64_t used = 0;
};

template <typename Span, typename T>
static Span span(DeviceAddress<T> data, uint32_t size) {
    Span made{};
    made.data = data;
    made.size = size;
    return made;
}

template <typename Arguments, size_t N>
static void run(Device &device, const unsigned char (&code)[N], const Arguments &arguments, uint32_t count) {
    device.dispatch(code, N, &arguments, Arguments::PUSH_SIZE, (count + bvh::GROUP_SIZE - 1) / bvh::GROUP_SIZE);
}

static bvh::NodePointer build(Device &device, Arena &arena, vk::Span_scene_Sphere spheres) {
    // Each level may have one node more than half of the level below.
    uint32_t room = 2 * spheres.size + bvh::MAX_DEPTH;
    bvh::BuildArguments arguments{};
    arguments.spheres = spheres;
    arguments.allocator = arena.allocate<vk::BumpAllocator>(1);
    arena[arguments.allocator].memory = {arena.allocate<bvh::Node>(room).address};
    arena[arguments.allocator].capacity = room * sizeof(bvh::Node) / 16;

    for (uint32_t size = spheres.size; arguments.level.size != 1; size = (size + 1) / 2) {
        arguments.below = arguments.level;
        arguments.level = span<vk::Span_bvh_Node_ptr>(arena.allocate<bvh::NodePointer>(size), size);
        run(device, build_code, arguments, size);
    }
    return arena[arguments.level.data];
}

/// Appends the spheres of the leaves below `node`, from left to right.
static void list_leaves(const Arena &arena, bvh::NodePointer node, std::vector<uint32_t> &spheres) {
    if (!node) return;
    if (arena[node].kind() == bvh::Kind::Leaf) return spheres.push_back(arena[node].sphere());
    for (int side = 0; side < 2; side++)
        list_leaves(arena, arena[bvh::Node::children_address(node) + side], spheres);
}

int main() {
    Device device(1 << 20);
    Arena arena(device);

    auto spheres = span<vk::Span_scene_Sphere>(arena.allocate<scene::Sphere>(SPHERES), SPHERES);
    for (uint32_t i = 0; i < SPHERES; i++) {
        arena[spheres.data + i].center = glm::vec3(i, i % 3, i % 5);
        arena[spheres.data + i].radius = 1.5f + i % 4;
    }
    bvh::NodePointer root = build(device, arena, spheres);

    bvh::QueryArguments arguments{};
    arguments.spheres = spheres;
    arguments.queries = span<vk::Span_bvh_Query>(arena.allocate<bvh::Query>(QUERIES), QUERIES);
    for (uint32_t i = 0; i < QUERIES; i++) {
        arena[arguments.queries.data + i].position = glm::vec3(2 * i, 1, 2);
        arena[arguments.queries.data + i].root = root;
    }
    run(device, query_code, arguments, QUERIES);

    std::vector<uint32_t> leaves;
    list_leaves(arena, root, leaves);
    uint32_t hits = 0, wrong = leaves.size() != SPHERES;
    for (uint32_t i = 0; i < QUERIES; i++) {
        const bvh::Query &query = arena[arguments.queries.data + i];
        uint32_t expected = 0;
        for (uint32_t leaf : leaves) {
            const scene::Sphere &sphere = arena[spheres.data + leaf];
            expected += glm::distance(query.position, sphere.center) <= sphere.radius;
        }
        hits += query.count;
        wrong += query.count != expected;
    }
    std::printf("%zu leaves of %zu bytes, %u hits, %u wrong\n", leaves.size(), sizeof(bvh::Node), hits, wrong);
    return wrong != 0;
}
