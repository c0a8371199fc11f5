// RUN: -fspv-target-env=vulkan1.0
static const bool HAS_WAVES = false;

[numthreads(1, 1, 1)]
void main() {
    uint count = WaveGetLaneCount();
    if (HAS_WAVES) {
        uint index = WaveGetLaneIndex();
    }
}
