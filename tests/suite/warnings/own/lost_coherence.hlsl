// RUN: -WX -fspv-target-env=vulkan1.3
struct Slot {
    uint value;
    uint& plain() { return value; }
    globallycoherent uint& kept() { return value; }
    void set(uint x) { value = x; }
};
struct Push { vk::BufferPointer<globallycoherent Slot> coherent; vk::BufferPointer<Slot> ordinary; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    push.coherent->plain() = 1; // <- W0385
    push.coherent->kept() = 2;
    push.coherent->set(3);
    push.ordinary->plain() = 4;
}
