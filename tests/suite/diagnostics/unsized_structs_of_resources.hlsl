// RUN: -D DIRECT
// RUN: -D NESTED
struct Material { RWBuffer<int> values; };
#if DIRECT
Material materials[];
#else
struct Library { Material materials[][2]; };
Library library;
#endif

[numthreads(1, 1, 1)]
void main() {}
