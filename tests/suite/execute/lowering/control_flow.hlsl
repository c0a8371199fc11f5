// EXPECT Out: 100 1 2 3 4 5 6 7 8 9 10 99  7 6 4 0 9 0 0 0 0 0 0 0  13
RWStructuredBuffer<int> Out;

int chain(int x) {
    int result = 100;
    for (int i = 0; i < 1; i++) {
        if (x == 0) continue;
        else if (x == 1) result = 1;
        else if (x == 2) return 2;
        else if (x == 3) { result = 3; break; }
        else if (x == 4) result = 4;
        else if (x == 5) result = 5;
        else if (x == 6) result = 6;
        else if (x == 7) result = 7;
        else if (x == 8) result = 8;
        else if (x == 9) result = 9;
        else if (x == 10) result = 10;
        else result = 99;
    }
    return result;
}

int cases(int x) {
    int sum = 0;
    switch (x) {
    case 0: sum += 1;
    case 1: sum += 2;
    case 2: sum += 4; break; int later;
    case 4: later = 9; sum = later;
    }
    return sum;
}

[numthreads(12, 1, 1)]
void main(int id : SV_GroupIndex) {
    Out[id] = chain(id);
    Out[12 + id] = cases(id);
    int n = 0, total = 0;
    do {
        if (n == 2) continue;
        total += n;
    } while (++n < 6);
    if (id == 0) Out[24] = total;
}
