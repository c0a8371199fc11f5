// A step is the array stride, 16 for a float3, and counts may be of any integer type.
// MEMORY Data: 0.0*4 1.0*4 2.0*4 3.0*4
// PUSH: @Data+32 -2 1
// EXPECT Out: 0 3 1 3  3 2 2 1  -2 2  1 0 1 1 0 1
struct Push { vk::BufferPointer<float3> middle; int back; uint forward; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() {
    vk::BufferPointer<float3> p = push.middle;
    Out[0] = p[push.back].x;
    Out[1] = (p + push.forward)->y;
    Out[2] = (*(p - push.forward)).z;
    Out[3] = p[(int64_t)push.back + 3].x;
    vk::BufferPointer<float3> q = p;
    Out[4] = (++q)->x;
    q--;
    Out[5] = (q--)->x;
    q += 1;
    Out[6] = q->x;
    q -= push.forward;
    Out[7] = q->x;
    q = p + push.back;
    Out[8] = q - p;
    Out[9] = p - q;
    Out[10] = q < p; Out[11] = q > p; Out[12] = p <= p; Out[13] = p >= q; Out[14] = p == q; Out[15] = p != q;
}
