// RUN: -Wshadow-intrinsic
struct S { float x; };
void draw(float2 at);
void draw(S what, float scale);
void either(int a, float b);
void either(float a, int b);
void store(out float x) { x = 1; }
template <typename T> T larger(T a, T b) { return a > b ? a : b; }
float saturate(float x) { return x; }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
  S s;
  draw(s);
  either(id, id);
  store(1);
  larger(id, 1.0f);
  lerp(s, s, s);
  saturate(0.5f);
}
