//! How long the server takes after each key, beside one compilation of the shader.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use lsp_client::Client;

use super::Project;
use crate::process;

const FUNCTION: &str = "
float3 typed_by_hand(float3 color, float3 normal, uint count)
{
    float3 sum = 0;
    for (uint i = 0; i < count; ++i)
    {
        sum += saturate(dot(normal.xyz, color.rgb)) * color;
    }
    return normalize(sum);
}
";

/// Memory is flat if the second half of the edits adds less than this share.
const MOST_GROWTH: f64 = 0.05;

pub(super) fn run(project: &Project, shader: &str, file: &str, edits: usize) -> Result<()> {
    let (mut client, path) = (project.start_server(), project.folder.join(file));
    client.open(&project.folder.join(shader));
    if file != shader {
        client.open(&path);
    }
    client.diagnostics(&path);
    // At the end, but inside an include guard.
    let text = client.text(&path);
    let last_line = text.trim_end().rfind('\n').map_or(0, |it| it + 1);
    let place = if text[last_line..].starts_with("#endif") { last_line } else { text.len() };

    let scratch = tempfile::tempdir()?;
    let output = scratch.path().join("out.spv");
    let mut build =
        project.command(project.job(shader)?, output.to_str().context("it is not UTF-8")?);
    let (mut builds, mut completions, mut diagnostics) = (Vec::new(), Vec::new(), Vec::new());
    for index in 0..FUNCTION.len() {
        builds.push(process::run_once(&mut build)?.0.clock_ms);
        let start = Instant::now();
        press(&mut client, &path, place, index);
        client.ask("textDocument/completion", client.at(&path, place + index + 1));
        completions.push(start.elapsed().as_secs_f64() * 1000.0);
        client.diagnostics(&path);
        diagnostics.push(start.elapsed().as_secs_f64() * 1000.0);
        client.take_shown();
    }
    let build = percentile(&mut builds, 50);
    println!("{} keys; one compilation takes {build:.1} ms", FUNCTION.len());
    let mut worst = 0.0_f64;
    for (name, times) in [("Completion", &mut completions), ("Diagnostics", &mut diagnostics)] {
        let [median, high] = [50, 95].map(|rank| percentile(times, rank) / build);
        println!("{name}: {median:.2} of that at the median, and {high:.2} at the 95th percentile");
        worst = worst.max(high);
    }
    if edits > 0 {
        check_memory(&mut client, &path, place, edits)?;
    }
    ensure!(worst <= 1.0, "an answer takes longer than a compilation");
    Ok(())
}

fn press(client: &mut Client, path: &Path, place: usize, index: usize) {
    client.edit(path, place + index..place + index, &FUNCTION[index..=index]);
}

fn percentile(times: &mut [f64], rank: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() - 1) * rank / 100]
}

/// Deletes the function and types it again, under a new name each time.
fn check_memory(client: &mut Client, path: &Path, place: usize, edits: usize) -> Result<()> {
    let mut sizes = Vec::new();
    let mut length = FUNCTION.len();
    for edit in 0..edits {
        let index = edit % FUNCTION.len();
        let function = FUNCTION.replace("by_hand", &format!("{:07}", edit / FUNCTION.len()));
        let replaced =
            if index == 0 { place..place + length } else { place + index..place + index };
        client.edit(path, replaced, &function[index..=index]);
        length = index + 1;
        client.ask("textDocument/completion", client.at(path, place + length));
        client.diagnostics(path);
        client.take_shown();
        sizes.push(resident_megabytes(client.process_id())?);
    }
    let peak = |sizes: &[f64]| sizes.iter().copied().fold(0.0, f64::max);
    let [early, half, all] = [edits / 10, edits / 2, edits].map(|count| peak(&sizes[..count]));
    println!(
        "Peak memory: {early:.0} MB after a tenth of {edits} edits, {half:.0} MB after half, {all:.0} MB after all"
    );
    ensure!(all <= half * (1.0 + MOST_GROWTH), "memory grows");
    Ok(())
}

fn resident_megabytes(process: u32) -> Result<f64> {
    let status =
        fs::read_to_string(format!("/proc/{process}/status")).context("this needs Linux")?;
    let line =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("it has no size")?;
    Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
}
