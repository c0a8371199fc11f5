//! Outputs that are pipes, links or devices, and writes that are cut short.

use std::fs;
use std::io::Read;
use std::os::unix::fs::{FileTypeExt, symlink};
use std::process::Stdio;

use crate::project::{HLSLC, Project, Run};

#[test]
fn a_named_pipe_is_written_and_not_replaced() {
    let project = Project::with_shader();
    project.run("mkfifo", "pipe").succeeds();
    let mut child = project.command(HLSLC, "-P a.hlsl -Fi pipe").spawn().unwrap();
    assert!(project.text("pipe").contains("SV_Target"));
    assert!(child.wait().unwrap().success());
    assert!(fs::metadata(project.path("pipe")).unwrap().file_type().is_fifo());
}

#[test]
fn a_link_is_followed() {
    let project = Project::with_shader();
    project.write("real.i", "old");
    symlink("real.i", project.path("a.i")).unwrap();
    project.hlslc("-P a.hlsl").succeeds();
    assert!(project.path("a.i").is_symlink() && project.text("real.i").contains("SV_Target"));
}

#[test]
fn a_closed_pipe_is_an_error_and_holds_back_the_files() {
    let project = Project::with_shader();
    let (_, closed) = std::io::pipe().unwrap();
    let mut command = project.command(HLSLC, "-P a.hlsl -Fi - -MD");
    Run::of(command.stdout(closed)).fails_with("cannot write to standard output");
    assert_eq!(project.names(), ["a.hlsl"]);
}

#[test]
fn a_full_device_is_an_error_and_holds_back_the_files() {
    let project = Project::with_shader();
    project.hlslc("-T ps_6_0 a.hlsl -Fc a.txt -Fo /dev/full").fails_with("No space left");
    assert_eq!(project.names(), ["a.hlsl"]);
}

#[test]
fn a_kill_in_mid_write_leaves_the_old_file() {
    let project = Project::with_shader();
    project.write("a.hlsl", "int x;\n".repeat(1000));
    project.write("a.i", "old");
    // The system kills a process that writes past the limit.
    let limited = format!("ulimit -c 0; ulimit -f 1; exec '{HLSLC}' -P a.hlsl");
    assert_eq!(Run::of(project.command("sh", "-c").arg(limited)).status, None);
    assert_eq!(project.text("a.i"), "old");
}

#[test]
fn a_kill_while_a_pipe_is_full_leaves_no_file() {
    let project = Project::with_shader();
    project.write("a.hlsl", "x\n".repeat(100_000));
    let mut command = project.command(HLSLC, "-P a.hlsl -Fi - -MD");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(project.names(), ["a.hlsl"]);
}

#[test]
fn a_write_that_stops_halfway_leaves_the_old_file() {
    let project = Project::with_shader();
    project.write("a.hlsl", "int x;\n".repeat(1000));
    project.write("a.i", "old");
    let limited = format!("trap '' XFSZ; ulimit -f 1; exec '{HLSLC}' -P a.hlsl");
    Run::of(project.command("sh", "-c").arg(limited)).fails_with("cannot write `a.i`");
    assert_eq!(project.text("a.i"), "old");
    assert_eq!(project.names(), ["a.hlsl", "a.i"]);
}
