//! Costs beside that of a yardstick.

use crate::process::Cost;

/// The cost of processes that run one after another.
pub fn total(costs: impl Iterator<Item = Cost>) -> Cost {
    costs.fold(Cost { cpu_ms: 0.0, clock_ms: 0.0, peak_mb: 0.0 }, |sum, cost| Cost {
        cpu_ms: sum.cpu_ms + cost.cpu_ms,
        clock_ms: sum.clock_ms + cost.clock_ms,
        peak_mb: sum.peak_mb.max(cost.peak_mb),
    })
}

pub fn print_line(work: &str, Cost { cpu_ms, peak_mb, .. }: Cost, yardstick: Cost) {
    let ratio = cpu_ms / yardstick.cpu_ms;
    println!("{work:<24}{cpu_ms:>10.0}{ratio:>10.3}{:>10.2}{peak_mb:>10.1}", ratio.recip());
}

pub fn print_heading() {
    println!("{:<24}{:>10}{:>10}{:>10}{:>10}", "", "CPU ms", "ratio", "inverse", "peak MB");
}
