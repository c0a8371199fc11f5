struct Fixture { [test] void method() {} };
[test] uint has_result() { return 1; }
[test] void has_no_body();

[numthreads(1, 1, 1)]
void main() {}
