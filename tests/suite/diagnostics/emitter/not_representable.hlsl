RWByteAddressBuffer Bytes;
typedef vk::SpirvType</* OpTypeInt */ 21, 4, 4, vk::Literal<vk::integral_constant<uint, 32> >, vk::Literal<vk::integral_constant<uint, 0> > > Word;

[numthreads(1, 1, 1)]
void main() { Bytes.Store(4, Bytes.Load<Word>(0)); }
