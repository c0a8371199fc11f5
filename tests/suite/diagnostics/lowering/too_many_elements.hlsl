RWStructuredBuffer<float> Data;
struct Table { float cells[70000]; };

[numthreads(1, 1, 1)]
void main() {
    Table table = (Table)Data[0];
    Data[1] = table.cells[Data[2]];
}
