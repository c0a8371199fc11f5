//! A list of jobs, in hlslc and in a yardstick. Only the jobs that both accept count.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::job::Job;
use crate::process::{self, Cost};
use crate::table::{print_heading, print_line, total};

pub fn run(compiler: &Path, yardstick: &str, folder: &Path, list: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path().to_str().context("the temporary folder's path is not UTF-8")?;
    let race = Race { compiler, yardstick, folder, scratch };
    let jobs = Job::read_list(list)?;
    let rows = jobs.iter().filter_map(|job| race.time(job).transpose());
    let rows: Vec<Row<'_>> = rows.collect::<Result<_>>()?;
    println!("{} of {} jobs timed against {yardstick}\n", rows.len(), jobs.len());
    race.report_costs(&rows)?;
    race.report_stages(&rows)
}

struct Race<'a> {
    compiler: &'a Path,
    yardstick: &'a str,
    folder: &'a Path,
    scratch: &'a str,
}

/// One job in a process of its own.
struct Row<'a> {
    job: &'a Job,
    yardstick: Cost,
    validated: Cost,
    unvalidated: Cost,
    skipping: Cost,
}

impl Race<'_> {
    fn hlslc<'f>(&self, flags: impl IntoIterator<Item = &'f str>) -> Command {
        let mut command = Command::new(self.compiler);
        command.current_dir(self.folder).args(flags);
        command
    }

    fn time<'j>(&self, job: &'j Job) -> Result<Option<Row<'j>>> {
        let output = format!("{}/out", self.scratch);
        let Some(mut yardstick) = job.for_yardstick(self.yardstick, &output) else {
            return Ok(None);
        };
        yardstick.current_dir(self.folder);
        let validated = self.hlslc(job.arguments(&output));
        let unvalidated = self.hlslc(job.arguments(&output).chain(["-Vd"]));
        let skipping = self.hlslc(job.arguments(&output).chain(["-fskip-unused-functions"]));
        let costs = process::measure([yardstick, validated, unvalidated, skipping])?;
        Ok(costs.map(|[yardstick, validated, unvalidated, skipping]| Row {
            job,
            yardstick,
            validated,
            unvalidated,
            skipping,
        }))
    }

    /// The command that compiles all of `rows` in one process.
    fn batch(&self, rows: &[Row<'_>], flags: &[&str]) -> Result<Command> {
        let mut lines = String::new();
        for (index, row) in rows.iter().enumerate() {
            let output = format!("{}/{index}.spv", self.scratch);
            lines += &(shlex::try_join(row.job.arguments(&output))? + "\n");
        }
        let list = format!("{}/batch", self.scratch);
        fs::write(&list, lines)?;
        Ok(self.hlslc(["--batch", &list].into_iter().chain(flags.iter().copied())))
    }

    fn report_costs(&self, rows: &[Row<'_>]) -> Result<()> {
        let slowest = rows.iter().max_by(|a, b| a.validated.cpu_ms.total_cmp(&b.validated.cpu_ms));
        let slowest = slowest.context("no job is accepted by both programs")?;
        // The least of its runs is one in which nothing has changed.
        let again =
            self.batch(rows, &["-j1", "--incremental", &format!("{}/cache", self.scratch)])?;
        let batches =
            process::measure([self.batch(rows, &["-j1"])?, self.batch(rows, &["-j2"])?, again])?;
        let [one_thread, two_threads, again] = batches.context("the batch failed")?;
        let yardstick = total(rows.iter().map(|row| row.yardstick));

        print_heading();
        print_line("yardstick", yardstick, yardstick);
        print_line("a process per job", total(rows.iter().map(|row| row.validated)), yardstick);
        print_line("the same with -Vd", total(rows.iter().map(|row| row.unvalidated)), yardstick);
        print_line("skipping functions", total(rows.iter().map(|row| row.skipping)), yardstick);
        print_line("one batch, one thread", one_thread, yardstick);
        print_line("one batch, two threads", two_threads, yardstick);
        print_line("again, incrementally", again, yardstick);
        print_line("the slowest job", slowest.validated, slowest.yardstick);
        println!("\nThe slowest job is {}.", slowest.job.source);
        let gain = one_thread.clock_ms / two_threads.clock_ms;
        println!("By the clock, two threads are {gain:.2} times as fast as one.");
        Ok(())
    }

    /// Sums what `-ftime-report` says of each job, in a process of its own.
    fn report_stages(&self, rows: &[Row<'_>]) -> Result<()> {
        let output = format!("{}/out", self.scratch);
        let mut stages: Vec<(String, f64)> = Vec::new();
        for row in rows {
            let run = self.hlslc(row.job.arguments(&output).chain(["-ftime-report"])).output()?;
            for (stage, ms) in String::from_utf8_lossy(&run.stderr).lines().filter_map(stage_time) {
                match stages.iter_mut().find(|(name, _)| name == stage) {
                    Some((_, sum)) => *sum += ms,
                    None => stages.push((stage.to_owned(), ms)),
                }
            }
        }
        let all: f64 = stages.iter().map(|(_, ms)| ms).sum();
        println!("\n{:<24}{:>10}{:>10}", "stage, by the clock", "mean ms", "share");
        for (stage, ms) in stages {
            println!("{stage:<24}{:>10.3}{:>9.1}%", ms / rows.len() as f64, 100.0 * ms / all);
        }
        Ok(())
    }
}

fn stage_time(line: &str) -> Option<(&str, f64)> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [stage, time, "ms", _] if stage != "total" => Some((stage, time.parse().ok()?)),
        _ => None,
    }
}
