// The most components that a vector may have.
// RUN: -T cs_6_9
// RUN(VK_EXT_shader_long_vector): -T cs_6_9 -fspv-extension=SPV_EXT_long_vector
// BUFFER Rows: 1*1023 5
// EXPECT Rows: 2*300 2058 2*722 26
RWStructuredBuffer<vector<uint, 1024> > Rows;

[numthreads(1, 1, 1)]
void main() {
    vector<uint, 1024> squares = Rows[0] * Rows[0] + 1;
    uint sum = dot(Rows[0], 2);
    Rows[0] = squares;
    Rows[0][squares[1023] + 274] += sum;
}
