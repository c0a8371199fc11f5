// What the proposals forbid compiled before, and so is only warned of.
// RUN: -HV 202x -WX
struct Counter {
    uint n;
    uint get() { return n; }
    uint peek() const { return n; }
    uint through_this() const { return get(); } // <- W0390
    Counter operator+(uint step = 1) { return this; } // <- W0390
};
float operator*(float a, int b) { return a; } // <- W0390
float2x2 operator*(float2x2 a, float2x2 b) { return mul(a, b); } // <- W0390
float3 operator-(float3 a) { return a; } // <- W0390
bool operator||(bool a, bool b) { return a; } // <- W0390
bool3 operator&&(bool3 a, bool3 b) { return and(a, b); }
ConstantBuffer<Counter> supplied;
RWBuffer<uint> values;

[numthreads(1, 1, 1)]
void main() {
    Counter own = {1};
    values[0] = own.get() + supplied.peek();
    values[1] = supplied.get(); // <- W0390
}
