// A place of the parameter's type is passed as it is. Others are converted in and out.
// EXPECT Out: 3 5 2 1 4
RWStructuredBuffer<int> Out;
void twice(inout int a, inout int b) { a++; b++; }
void halve(inout float x) { x /= 2; }
int spoil(int copy) { copy *= 2; return copy; }

[numthreads(1, 1, 1)]
void main() {
    int same = 1;
    twice(same, same);
    Out[0] = same;
    int whole = 11;
    halve(whole);
    Out[1] = whole;
    int kept = 1;
    Out[2] = spoil(kept);
    Out[3] = kept;
    twice(Out[4], Out[4]);
    twice(Out[4], Out[4]);
}
