[[vk::ext_type_def(0, 29)]] void define_array();
[[vk::ext_type_def(0, 29)]] void define_array([[vk::ext_reference]] vk::ext_type<0> element);
[[vk::ext_type_def(1, 22)]] void define_float(uint bits);

[[vk::ext_decorate_string(5635, "name")]]
void decorated() {}

[numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex) {
    vk::ext_type<0> itself;
    define_array(itself);
    define_float(index);
    decorated();
}
