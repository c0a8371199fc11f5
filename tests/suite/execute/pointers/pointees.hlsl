// RUN: -enable-16bit-types
// MEMORY Data: 0*20
// PUSH: @Data
// EXPECT Data: 1 0x00020001 0 0x3ff00000  1.0 3.0 2.0 4.0  1 2 3 9  0x52 0 @Data+4  5 0 0 0
struct Base { bool flag; uint16_t2 shorts; double wide; };
struct Derived : Base {
    column_major float2x2 columns;
    row_major int2x2 rows;
    uint low : 4;
    uint high : 4;
    vk::BufferPointer<uint16_t2> link;
    uint tail[];
};
struct Push { vk::BufferPointer<Derived> data; };
[[vk::push_constant]] Push push;
void set(out int value) { value = 9; }

[numthreads(1, 1, 1)]
void main() {
    vk::BufferPointer<Derived> p = push.data;
    *&p->flag = true;
    p->link = &p->shorts;
    *p->link = uint16_t2(1, 2);
    vk::static_pointer_cast<Base>(p)->wide = 1;
    *&p->columns = float2x2(1, 2, 3, 4);
    *&p->rows[0] = int2(1, 2);
    p->rows._21 = 3;
    set((&p->rows).Get()[1][1]);
    p->low = 2;
    p->high = 5;
    InterlockedAdd(*&p->tail[p->low - 2], 5);
}
