//! Outputs that are pipes, links or devices, and writes that are cut short.

use std::fs;
use std::io::Read;
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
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
    assert_eq!(project.names(), ["a.hlsl", "a.i"]);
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

#[test]
fn a_link_in_shared_memory_is_followed_like_any_other() {
    let (project, folder) = (Project::with_shader(), tempfile::tempdir_in("/dev/shm").unwrap());
    let link = folder.path().join("link");
    symlink(project.path("real.i"), &link).unwrap();
    for _ in 0..2 {
        Run::of(project.command(HLSLC, "-P a.hlsl -Fi").arg(&link)).succeeds();
        assert!(link.is_symlink() && project.text("real.i").matches("SV_Target").count() == 1);
    }
}

#[test]
fn a_file_that_the_caller_has_open_is_written_in_place() {
    let project = Project::with_shader();
    project.write("log", "before\n");
    symlink("/dev/stdout", project.path("link")).unwrap();
    let run = |file: &str, output: &str| {
        let file = fs::File::options().append(true).open(project.path(file)).unwrap();
        Run::of(project.command(HLSLC, "-M a.hlsl -MF").arg(output).stdout(file))
    };
    for output in ["/dev/stdout", "/dev/fd/1", "link"] {
        run("log", output).succeeds();
        run("a.hlsl", output).fails_with("it is a source");
    }
    assert_eq!(project.text("log"), "before\n".to_owned() + &"a.hlsl: a.hlsl\n".repeat(3));
}

#[test]
fn a_replaced_file_keeps_its_mode() {
    let project = Project::with_shader();
    project.write("real.i", "old");
    symlink("real.i", project.path("a.i")).unwrap();
    for mode in [0o600, 0o666, 0o755, 0o444] {
        fs::set_permissions(project.path("real.i"), fs::Permissions::from_mode(mode)).unwrap();
        project.hlslc("-P a.hlsl").succeeds();
        assert_eq!(fs::metadata(project.path("real.i")).unwrap().mode() & 0o7777, mode);
    }
}

/// Sends `signal` to a batch that is writing files, after the shell command `setup`.
fn interrupt_batch(setup: &str, signal: i32) -> (Project, std::process::ExitStatus) {
    let job = |n| format!("-P a.hlsl -Fi {n}.i -MF {n}.d -Fe {n}.log\n");
    let project = Project::new(&[("a.hlsl", "x"), ("jobs", &String::from_iter((0..400).map(job)))]);
    // The last job waits for its source, so the batch cannot end before the signal.
    project.write("jobs", project.text("jobs") + "-M -");
    let mut shell = project.command("sh", "-c");
    shell.arg(format!("{setup}; exec '{HLSLC}' --batch jobs -j 4"));
    let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    while !project.path("10.i").exists() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    // SAFETY: no memory is involved.
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
    (project, child.wait().unwrap())
}

#[test]
fn an_interrupted_batch_leaves_only_whole_jobs() {
    // A shell starts its background commands with SIGINT ignored, and hlslc would inherit that.
    // SAFETY: no memory is involved.
    let _ = [libc::SIGINT, libc::SIGHUP].map(|it| unsafe { libc::signal(it, libc::SIG_DFL) });
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].repeat(4) {
        let (project, status) = interrupt_batch("true", signal);
        assert_eq!(status.signal(), Some(signal));
        let names = project.names();
        let count = |suffix| names.iter().filter(|name| name.ends_with(suffix)).count();
        assert_eq!([count(".d"), count(".log")], [count(".i"); 2]);
        assert_eq!(names.len(), 2 + 3 * count(".i"), "{names:?}");
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    assert!(interrupt_batch("trap '' HUP", libc::SIGHUP).1.success());
}
