RWStructuredBuffer<uint> data;
[[nodiscard]] uint checked() { return 1; }
[[deprecated("use checked")]] uint old() { return 1; }
#define EITHER(a, b, c) (a && b || c)
enum class Kind { A, B, C };

[numthreads(1, 1, 1)]
void main(uint3 id : SV_GroupID) {
    uint a = id.x, b = id.y, c = id.z;
    if (a & 1 == 0) b++; // <- W0320
    if ((a & 1) == 0) b++;
    if (a = 3) b++; // <- W0321
    if ((a = b)) b++;
    if ((a == 3)) b++; // <- W0322
    if (a && b || c) b++; // <- W0323
    if (EITHER(a, b, c)) b++;
    c = a & b | c; // <- W0324
    c = a << b + 1; // <- W0325
    float3 v = (1, 2, 3); // <- W0326
    c = a++ + a++; // <- W0327
    a + 1; // <- W0328
    saturate(v); // <- W0328
    (void)a;
    a == 1; // <- W0329
    checked(); // <- W0330
    c += old(); // <- W0353
    switch ((Kind)a) { case Kind::A: b++; break; } // <- W0331
    switch ((Kind)a) { case Kind::A: b++; break; default: break; }
    switch (a > b) { case 1: b++; break; } // <- W0332
    if (a > 1); // <- W0203
    if (a > 1) if (b > 1) c++; else c--; // <- W0204
    data[0] = a + b + c;
}
