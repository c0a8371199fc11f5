/* Moves aside the code that a successful compilation rarely runs. Linux maps 64 KiB around each
   page that a program touches, so code that lies among the rest costs time and memory. */
SECTIONS {
    .text.rare : {
        /* Backtraces */
        *(.text.*gimli* .text.*addr2line* .text.*backtrace* .text.*demangle* .text.*miniz_oxide*)
        *cp-demangle.o(.text .text.*)
        /* Diagnostics, and outputs other than the module */
        *(.text.*codespan_reporting* .text.*hlslc_reflect* .text.*hlslc_requirements*)
        *(.text.*serde* .text.*fmt..Debug*)
        *(.text.*disassemble* .text.*Disassembler* .text.*FriendlyNameMapper* .text.*binary*parser*)
        /* Batches, and an installed validator */
        *(.text.*hlslc*batch* .text.*mpmc* .text.*3std*process*)
        /* Sorts of long slices, and other encodings than UTF-8 */
        *(.text.*quicksort* .text.*drift* .text.*heapsort* .text.*ipnsort* .text.*encoding_rs*variant*)
        /* The facets of C++'s locales */
        *(.text._ZNKSt*_get* .text._ZNKSt*_put* .text.*__facet_shims*)
    }
} INSERT AFTER .text;
