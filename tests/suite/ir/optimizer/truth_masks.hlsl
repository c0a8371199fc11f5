// Bit operations on converted `bool`s stay logical, and an unsigned number is never below zero.
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    uint is_inside = 1;
    is_inside &= id.x < 7;
    is_inside &= id.y < 7;
    is_inside |= id.z == 3;
    is_inside ^= id.z > 5;
    if (is_inside && id.x >= 0) Out[0] = 1;
}
