struct Push { vk::BufferPointer<float, 16> wide; vk::BufferPointer<float, 4> narrow; };
[[vk::push_constant]] Push push;
typedef vk::BufferPointer<float, 12> NotAPowerOfTwo;

[numthreads(1, 1, 1)]
void main() {
    vk::BufferPointer<float, 16> p = push.narrow;
    p = push.wide;
    p++;
    p += 2;
    p += 4;
    vk::reinterpret_pointer_cast<uint, 8>(push.narrow);
}
