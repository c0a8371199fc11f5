#define TIMES_4(x) x x x x
#define TIMES_256(x) TIMES_4(TIMES_4(TIMES_4(TIMES_4(x))))

void main() { TIMES_256({) TIMES_256(}) }
