float blend(float a, float b, float t = 0.5) { return mix(a, b, t); }

[numthreads(1, 1, 1)]
void main() {
  vec3 position;
  flaot4x4 view;
  float3 ones = float3(1);
  float3x3 rotation = 0;
  ones = rotation * ones;
  blend(1);
  HitObject hit;
  dx::linalg::Matrix<float> weights;
}
