// RUN: -fsanitize=assert -fsanitize-ids 6 7
[[vk::constant_id(7)]] const uint Count = 1;

[numthreads(1, 1, 1)]
void main() { assert(Count > 0); }
