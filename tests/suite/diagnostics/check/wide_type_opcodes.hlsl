using Wrapped = vk::SpirvOpaqueType<65556>;
using AllOnes = vk::SpirvType<0xffffffff, 4, 4>;

[[vk::ext_type_def(0, 70000)]] void define();
using Defined = vk::ext_type<0>;

[numthreads(1, 1, 1)]
void main() {}
