// A bool is a uint in a buffer, so the copy must convert each element.
struct Flags { bool set[70000]; };
StructuredBuffer<Flags> source;
groupshared Flags copy;

[numthreads(1, 1, 1)]
void main() { copy = source[0]; }
