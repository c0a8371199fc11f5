// Each declaration of a struct or a static member adds its decorations, and matrix order keeps an alias's.
// CHECK-DAG: OpDecorateString %Cell UserSemantic "early"
// CHECK-DAG: OpDecorateString %Cell UserSemantic "late"
// CHECK-DAG: OpDecorateString %count UserSemantic "member"
// CHECK-DAG: OpDecorateString %_arr_mat{{\w+}} UserSemantic "alias"
// RUN: -fspv-target-env=vulkan1.3
struct [[vk::ext_decorate_string(5635, "early")]] Cell;
struct [[vk::ext_decorate_string(5635, "late")]] Cell {
    static uint count;
    uint value;
};
[[vk::ext_decorate_string(5635, "member")]] uint Cell::count = 1;
typedef [[vk::ext_decorate_string(5635, "alias")]] float2x2 Frames[2];

groupshared Cell cell;
groupshared row_major Frames frames;

[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
    cell.value = Cell::count += id;
    frames[id] = id;
}
