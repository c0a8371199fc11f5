// With 16-bit types, `half` and the minimum-precision types have one representation but are distinct.
// RUN: -enable-16bit-types -no-warnings
// BUFFER Out: 0*20
// BUFFER In {Format: Float16}: 1.5 2.5
// EXPECT Out: 1 2 3 2 1 2 1 4 5 6 7 5 6 2
// EXPECT Out: 1.5 2.5 2.5 1.5 2.5 1
#include "results.hlsli"
StructuredBuffer<min16float> In : register(t1);

uint kind(half x) { return 1; }
uint kind(min16float x) { return 2; }
uint kind(min10float x) { return 3; }
uint kind(int16_t x) { return 4; }
uint kind(min16int x) { return 5; }
uint kind(min16uint x) { return 6; }
uint promoted(int x) { return 7; }
uint promoted(int16_t x) { return 8; }
uint nearest(half x) { return 1; }
uint nearest(float x) { return 2; }

half first(StructuredBuffer<half> buffer) { return buffer[0]; }
half last(half values[2]) { return values[1]; }
template <typename T> T larger(T a, T b) { return max(a, b); }
template <typename T> struct Box { T value; };
void add_one(inout half x) { x += 1; }

[numthreads(1, 1, 1)]
void main() {
  half h = In[0];
  min16float m = In[1];
  min10float t = In[1];
  put(uint4(kind(h), kind(m), kind(t), kind(In[0])));
  put(uint3(kind(h * m), kind(m * t), kind(h * (min16int)2)));
  min16int i = 1;
  put(uint4(kind(i + (int16_t)1), kind(i + 1), kind(i + (min16uint)1), promoted(i)));
  put(uint3(kind(i + (min12int)1), kind((unsigned min16int)1), sizeof(m)));

  // DXC refuses these.
  put((float)first(In));
  min16float pair[2] = {h, m};
  put((float)last(pair));
  put((float)larger(h, m));
  Box<min16float> box = {h};
  Box<half> other = box;
  put((float)other.value);
  add_one(pair[0]);
  put((float)pair[0]);
  put(nearest(m));
}
