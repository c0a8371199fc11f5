#include "list.hlsli"

[numthreads(1, 1, 1)]
void main() {
    arguments.head->weight = 0;
}
