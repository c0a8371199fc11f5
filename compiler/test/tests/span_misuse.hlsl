// Tests of <vk/span.h> that fail. The memory is larger than the span, so only its asserts can tell.
#include <vk/span.h>

vk::Span<uint> span_of(uint size) { return vk::make_span(vk::test::allocate<uint>(64) + 8, size); }

[test] void an_index_at_the_size() { span_of(4)[4] = 1; }
[test] void the_front_of_an_empty_span() { span_of(0).front() = 1; }
[test] void the_back_of_an_empty_span() { span_of(0).back() = 1; }
[test] void a_part_past_the_end() { span_of(4).subspan(2, 3); }
[test] void a_part_whose_end_wraps() { span_of(4).subspan(2, 0xffffffff); }
[test] void too_many_first_elements() { span_of(4).first(5); }
[test] void too_many_last_elements() { span_of(4).last(5); }
