// BUFFER In: 1 2
// EXPECT Out: 11 22 33 44  0 1 1 0  9 8 3  2 4 6  1 4  1 2 4 5  7 6
StructuredBuffer<int> In;
RWStructuredBuffer<int> Out;
static uint at = 0;
void put(int value) { Out[at++] = value; }
void put(int2x2 m) { put(m._11); put(m._12); put(m._21); put(m._22); }

[numthreads(1, 1, 1)]
void main() {
    int one = In[0], two = In[1];
    int2x2 m = { one, two, 3, 4 };
    put(m * 10 + m);
    put(m == int2x2(0, 2, 3, 0));
    int1x3 row = { one, two, 3 };
    row._m01_m00 = int2(8, 9);
    put(row[0][0]); put(row[0][one]); put(row._13);
    float3x1 column = { one, two, 3 };
    column += column;
    put(column[0][0]); put(column[one].x); put(column._31);
    float3x3 big = { one, two, 3, 4, 5, 6, 7, 8, 9 };
    int2x1 left = (int2x1)big;
    put(left._11); put(left._21);
    put((int2x2)big);
    m._m10_m01[one] = 7;
    put(m[0][1]);
    put(big[one][two]);
}
