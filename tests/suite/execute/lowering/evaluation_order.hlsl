// Operands go from left to right, but an assignment evaluates its right side first.
// EXPECT Out: 12 2 0 1 7 34 5 6
RWStructuredBuffer<int> Out;
static int counter = 0;
int next() { return ++counter; }
int digits(int a, int b) { return a * 10 + b; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = digits(next(), next());
    Out[1] = counter;
    counter = 0;
    Out[next() + 1] = next();
    int a = 2;
    Out[4] = a + (a = 5);
    Out[5] = next() * 10 + next();
    Out[6] = a++;
    Out[7] = (next(), a);
}
