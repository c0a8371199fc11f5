#include <dx/linalg.h>
[numthreads(1, 1, 1)] void main() {}
