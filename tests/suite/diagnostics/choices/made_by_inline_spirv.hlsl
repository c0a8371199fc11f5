// Nothing uses the result.
[[vk::ext_instruction(/* OpUndef */ 1)]] Texture2D any_texture();

[numthreads(1, 1, 1)]
void main() { any_texture(); }
