// RUN: -T lib_6_9
struct Payload { vector<float, 5> values; };

[shader("pixel")]
vector<float, 5> pixel(vector<float, 8> input : INPUT) : SV_Target { return 0; }

[shader("miss")]
void miss(inout Payload payload) {}

export Payload is_no_entry_point(Payload payload) { return payload; }
