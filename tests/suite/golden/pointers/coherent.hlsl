// `&` carries coherence to a wrapper around the scalar.
// CHECK: OpMemberDecorate {{%\w+}} 0 Coherent
// CHECK: OpStore
struct Signal { uint value; uint ready; };
struct Push { vk::BufferPointer<globallycoherent Signal> signal; };
[[vk::push_constant]] Push push;
template <typename P> void raise(P flag) { *flag = 1; }

[numthreads(1, 1, 1)]
void main() { raise(&push.signal->ready); }
