// RUN: -Wall -Wextra -Wshadow
RWStructuredBuffer<float> data;
static float idle; // <- W0346
static const float spare = 1; // <- W0347
static float hidden = 1;
static void uncalled() {} // <- W0349
[test] static void only_run_as_a_test() {}
const float fixed(float ignored, float) { return hidden; } // <- W0348 W0352

[numthreads(1, 1, 1)]
void main() {
    float unused; // <- W0345
    [[maybe_unused]] float excused;
    float never;
    data[0] = never; // <- W0343
    float sometimes;
    if (data[1] > 0) sometimes = 1; // <- W0344
    data[2] = sometimes;
    float hidden = fixed(1, 2); // <- W0350
    data[3] = hidden;
}
