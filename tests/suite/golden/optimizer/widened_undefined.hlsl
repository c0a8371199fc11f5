// An unset narrow value that is packed into a word must not spoil the other bits.
// RUN: -enable-16bit-types
// CHECK-NOT: OpUndef
// CHECK: OpFunctionEnd
RWStructuredBuffer<uint> words;

[numthreads(1, 1, 1)]
void main() {
    bool flag;
    uint16_t low;
    words[0] = (uint)flag | words[0] << 1;
    words[1] = (uint)low | words[1] << 16;
}
