// Every form of `mul`, and intrinsics by rows, for matrices that SPIR-V has and those that it lacks.
// RUN: -DT=float
// RUN: -DT=int
// RUN: -DT=double
// BUFFER Out: 0*84
// BUFFER In: 1 2 3 4 5 6 7
#include "results.hlsli"
StructuredBuffer<int> In : register(t1);

template <typename U> void show(U value) { put((int)value); }
template <typename U, int N> void show(vector<U, N> value) { put((vector<int, N>)value); }
template <typename U, int R, int C> void show(matrix<U, R, C> value) {
    put((matrix<int, R, C>)value);
}

[numthreads(1, 1, 1)]
void main() {
    matrix<T, 2, 3> a = {In[0], In[1], In[2], In[3], In[4], In[5]};
    matrix<T, 3, 2> b = {In[1], In[2], In[3], In[4], In[5], In[6]};
    vector<T, 2> u = a[0].xy;
    vector<T, 3> v = a[1];
    matrix<T, 2, 1> column = {u};
    matrix<T, 1, 3> row = {v};
    T s = In[2];

    show(mul(a, b));
    // EXPECT Out: 28 34 64 79
    show(mul(b, a));
    // EXPECT Out: 14 19 24 24 33 42 34 47 60
    show(mul(a, v));
    // EXPECT Out: 32 77
    show(mul(u, a));
    // EXPECT Out: 9 12 15
    show(mul(v, v));
    // EXPECT Out: 77
    show(mul(a, s));
    // EXPECT Out: 3 6 9 12 15 18
    show(mul(s, a));
    // EXPECT Out: 3 6 9 12 15 18
    show(mul(v, s));
    // EXPECT Out: 12 15 18
    show(mul(s, v));
    // EXPECT Out: 12 15 18
    show(mul(s, s));
    // EXPECT Out: 9
    show(mul(column, row));
    // EXPECT Out: 4 5 6 8 10 12
    show(mul(row, transpose(row)));
    // EXPECT Out: 77
    show(mul(row, b));
    // EXPECT Out: 64 79
    show(mul(b, column));
    // EXPECT Out: 8 14 20
    show(mul(column, (matrix<T, 1, 1>)s));
    // EXPECT Out: 3 6
    show(transpose(a));
    // EXPECT Out: 1 4 2 5 3 6
    show(max(a, 3));
    // EXPECT Out: 3 3 3 4 5 6
    show(mad(a, a, s));
    // EXPECT Out: 4 7 12 19 28 39
    show(select(a > 2, a, 0));
    // EXPECT Out: 0 0 3 4 5 6
    show(sign(a - s));
    // EXPECT Out: -1 -1 0 1 1 1
    show(determinant((float2x2)a));
    // EXPECT Out: -3
    show(determinant((float1x1)s));
    // EXPECT Out: 3
}
