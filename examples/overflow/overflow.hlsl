// Fills a pool of particles. The shader has a mistake, which `-fsanitize` finds.

struct Particle { float3 position; float age; };

struct Arguments { vk::BufferPointer<Particle> particles; uint count; };
[[vk::push_constant]] Arguments arguments;

void spawn(uint index) {
    Particle fresh = {float3(index, 0, 0), 0};
    arguments.particles[index] = fresh;
}

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    if (id <= arguments.count) spawn(id);
}
