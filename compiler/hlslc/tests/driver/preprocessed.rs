//! Builds that preprocess on one machine and compile on another.

use crate::project::Project;

const SOURCE: &str = r#"#include "macros.hlsli"
#include "light.hlsli"
RWStructuredBuffer<float> Out;
[numthreads(1, 1, 1)] void main() {
    DECLARE(power,
            shine(SCALE));
    float after = power; Out[0] = after;
}
"#;

/// A checkout, and a worker that has only `job.i`.
fn distribute(header: &str, flags: &str) -> (Project, Project) {
    let macros = "#define DECLARE(name, value) float name = (value) * 2";
    let files = [("a.hlsl", SOURCE), ("lib/macros.hlsli", macros), ("lib/light.hlsli", header)];
    let checkout = Project::new(&files);
    let text = checkout.hlslc(&format!("{flags} -P -Fi - a.hlsl")).succeeds().stdout;
    (checkout, Project::new(&[("job.i", &text)]))
}

#[test]
fn the_worker_gives_the_same_module() {
    for debug in ["", "-fspv-debug=vulkan", "-fspv-debug=file -fspv-debug=tool"] {
        let flags = format!("-T cs_6_6 -fspv-target-env=vulkan1.3 -I lib -DSCALE=SCALE+1 {debug}");
        let header = "static const float\n#undef SCALE\nSCALE = 3;\n\
                      float shine(float x) { return x; }";
        let (checkout, worker) = distribute(header, &flags);
        checkout.hlslc(&format!("{flags} a.hlsl -Fo a.spv")).succeeds();
        worker.hlslc(&format!("{flags} job.i -Fo a.spv")).succeeds();
        assert!(checkout.bytes("a.spv") == worker.bytes("a.spv"), "{debug}");
    }
}

#[test]
fn the_worker_reports_errors_where_they_were_written() {
    let flags = "-T cs_6_6 -I lib -DSCALE=1";
    let (_, worker) = distribute("\n\nfloat shine(float x) {\n\treturn y;\n}", flags);
    for format in ["rich", "clang"] {
        let args = format!("{flags} job.i --diagnostic-format {format}");
        worker.hlslc(&args).fails_with("lib/light.hlsli:4:9");
    }
}

#[test]
fn the_worker_knows_which_lines_were_in_headers() {
    let flags = "-T cs_6_6 -I lib -DSCALE=1 -Wall -WX";
    let header = "static const int spare = 1;\nfloat shine(float x) { return x; }";
    let (_, worker) = distribute(header, flags);
    worker.hlslc(&format!("{flags} job.i")).succeeds();
    worker.write("job.i", worker.text("job.i") + "static const int own = 1;");
    worker.hlslc(&format!("{flags} job.i")).fails_with("`own`");
}
