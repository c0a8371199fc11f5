// Names keep their meaning in blocks so deep that the checker takes shortcuts past them.
// EXPECT Out: 1 1 2 2 1 3 4 1
#define OPEN {{{{{{{{
#define CLOSE }}}}}}}}
RWStructuredBuffer<int> Out;
namespace other { static const int y = 4; }

[numthreads(1, 1, 1)]
void main() {
    int x = 1;
    OPEN OPEN
        Out[0] = x;
        {
            Out[1] = x;
            int x = 2;
            Out[2] = x;
            { Out[3] = x; }
        }
        Out[4] = x;
        { int y = 3; { Out[5] = y; } }
        { using namespace other; { Out[6] = y; } }
        Out[7] = x;
    CLOSE CLOSE
}
