// RUN: -T cs_6_9 -fsanitize=assert
[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    vector<uint, 5> values = id;
    assert(all(values), "%u", values);
}
