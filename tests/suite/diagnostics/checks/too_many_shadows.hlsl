// Each level calls the next with one more argument set, and without, which doubles the combinations.
// RUN: -fsanitize=uninit -Wno-uninitialized
#define FOUR(p) uint p##0, uint p##1, uint p##2, uint p##3
#define ALL a0, a1, a2, a3, b0, b1, b2, b3, c0, c1, c2, c3, d0, d1, d2
#define HEAD(name) void name(FOUR(a), FOUR(b), FOUR(c), FOUR(d))
#define LEVEL(name, next) HEAD(name) { next(d3, ALL); next(0, ALL); }

HEAD(f0) {}
LEVEL(f1, f0)
LEVEL(f2, f1)
LEVEL(f3, f2)
LEVEL(f4, f3)
LEVEL(f5, f4)
LEVEL(f6, f5)
LEVEL(f7, f6)
LEVEL(f8, f7)
LEVEL(f9, f8)
LEVEL(f10, f9)
LEVEL(f11, f10)
LEVEL(f12, f11)
LEVEL(f13, f12)
LEVEL(f14, f13)
LEVEL(f15, f14)
LEVEL(f16, f15)

[numthreads(1, 1, 1)]
void main() {
    uint u;
    f16(u, u, u, u, u, u, u, u, u, u, u, u, u, u, u, u);
}
