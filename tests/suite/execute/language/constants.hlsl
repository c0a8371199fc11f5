// Aggregates, swizzles and a few intrinsics are constant expressions.
// EXPECT Out: 8 3 4 6 5 2
RWStructuredBuffer<uint> Out;
struct Config { float scale; uint2 size; };
static const Config config = {2.5, 4, 2};
static const uint2x2 table = {1, 2, 3, 4};
static const uint3 group = uint3(config.size.yx, 1) * 3;

[numthreads(group.z / 3, 1, 1)]
void main() {
  const uint lengths[] = {config.size.x * config.size.y, table[1][0], table._m11, group.x, uint(config.scale * 2)};
  float a[lengths[0]], b[lengths[1]], c[lengths[2]], d[lengths[3]], e[lengths[4]], f[max(1, min(2, 7))];
  uint sizes[] = {sizeof(a), sizeof(b), sizeof(c), sizeof(d), sizeof(e), sizeof(f)};
  for (uint i = 0; i < 6; i++) Out[i] = sizes[i] / 4;
}
