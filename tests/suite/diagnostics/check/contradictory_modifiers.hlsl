float loose : packoffset(c1);
struct Packed { float field : packoffset(c1); };
struct Input { nointerpolation centroid float depth : DEPTH; };
static uniform float scale;
extern groupshared float total;
void read(uniform out float value) { value = loose * scale; }

[numthreads(1, 1, 1)]
void main() { read(total); }
