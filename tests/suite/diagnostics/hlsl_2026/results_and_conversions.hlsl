// RUN: -HV 202x
auto mixed(bool b) { if (b) return 1; return 2.0; }
auto early(uint n) { return n ? early(n - 1) : 0; }
auto undefined();
auto list() { return {1, 2}; }
auto other(); void other() {}
struct Handle { explicit operator uint() { return 1; } };
[numthreads(1, 1, 1)] void main() { undefined(); Handle handle; uint n = handle; hlsl::missing(); decltype(n)::member; }
struct Either { operator int() { return 1; } operator float() { return 2; } };
void operands(Handle handle, Either either) { handle + 1; either * 2; }
