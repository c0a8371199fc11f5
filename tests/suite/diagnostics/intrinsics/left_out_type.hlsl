FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback;
struct Holder { TriangleHitGroup group; };

[numthreads(1, 1, 1)]
void main() {}
