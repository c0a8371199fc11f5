struct Light { float power; static float get() { return power; } };
float brightness;
float brightness;
namespace scene { float fog; }
Lihgt sun;
Texture2D image;

[numthreads(1, 1, 1)]
void main() {
  Light light;
  float a = brightnes + light.powr;
  float b = scene::fgo + scene;
  float c = lerpp(a, b, sun.power);
  image.Lod(0);
  namespace inner {}
}
