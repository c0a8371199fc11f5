//! A pointer that is wrapped in a type costs nothing.

use anyhow::Result;
use hlslc_suite::compile;
use rspirv::binary::Disassemble;

const COMMON: &str = "
    #include <vk/span.h>
    struct Item { uint key; float3 position; };
    struct Pool {
        uint used;
        Item items[];
        vk::BufferPointer<Item> take() { uint index; InterlockedAdd(used, 1, index); return &items[index]; }
        Item& operator[](uint index) { return items[index]; }
    };
    template <typename T> struct Handle {
        vk::BufferPointer<T> target;
        T& operator*() { return *target; }
        vk::BufferPointer<T> operator->() { return target; }
    };
    struct Push { vk::BufferPointer<Pool> pool; vk::BufferPointer<Item> items; uint count; };
    [[vk::push_constant]] Push push;";

fn disassembly(body: &str) -> Result<String> {
    let main = format!("[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) {{ {body} }}");
    let words = compile(&[COMMON, &main].concat(), "-T cs_6_6 -fspv-target-env=vulkan1.3")?;
    Ok(rspirv::dr::load_words(words).expect("the module is valid").disassemble())
}

#[test]
fn a_wrapper_gives_the_module_of_the_plain_code() -> Result<()> {
    for (wrapped, plain) in [
        ("vk::make_span(push.items, 8)[id].key += 1;", "push.items[id].key += 1;"),
        ("Handle<Item> h = {push.items}; h->key = id;", "push.items->key = id;"),
        ("Handle<Item> h = {push.items}; (*h).position.y = 2;", "push.items->position.y = 2;"),
        ("(*push.pool)[id].key = 1;", "push.pool->items[id].key = 1;"),
        (
            "push.pool->take()->key = id;",
            "uint index; InterlockedAdd(push.pool->used, 1, index); (&push.pool->items[index])->key = id;",
        ),
    ] {
        assert_eq!(disassembly(wrapped)?, disassembly(plain)?, "{wrapped}");
    }
    Ok(())
}
