[[vk::ext_instruction(70000)]] void wide();

[numthreads(1, 1, 1)]
void main() {
    [[vk::ext_storage_class(999)]] float nowhere = 0;
    wide();
}
