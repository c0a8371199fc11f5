// RUN: -fsanitize=all
struct Pair { uint a, b; };

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    Pair pair = {id, id};
    assert(id == 0, "%u", pair);
    double4 wide = id;
    assert(id == 0, "%v4f %v4f %v4f %u", wide, wide, wide, id);
}
