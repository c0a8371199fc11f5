[test] void adds() { assert(1 + 1 == 2); }
