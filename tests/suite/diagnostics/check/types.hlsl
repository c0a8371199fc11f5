struct Later;
struct Tail { uint count; uint items[]; };
struct Holder { Tail tail; };
struct Bits { float a : 3; uint b : 33; };
struct Defaulted { uint x = 1; };
RWBuffer<Bits> typed;
vector<float, 5> wide;
row_major float4 row;

[numthreads(1, 1, 1)]
void main() {
  Later later;
  void nothing;
  float none[0];
  float open[];
  groupshared uint shared_here;
  float16_t narrow;
  float huge[65536][65536];
}
