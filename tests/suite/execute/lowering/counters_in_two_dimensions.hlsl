// BUFFER Lists {HasCounter: true}: 0 0 | 0 0 | 0 0 | 0 0 | 0 0 | 0 0
// EXPECT Lists {Counters: [0, 0, 1, 0, 2, 0]}: 0 0 | 0 0 | 5 0 | 0 0 | 6 7 | 0 0
[[vk::counter_binding(100)]] AppendStructuredBuffer<uint> Lists[2][3];

void append(AppendStructuredBuffer<uint> row[3], uint at, uint value) { row[at].Append(value); }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    Lists[0][2].Append(5);
    Lists[zero + 1][zero + 1].Append(6);
    append(Lists[1], zero + 1, 7);
}
