//! Outputs that are devices, that another program has open, or that meet under two spellings.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::FromRawHandle;
use std::{io, ptr};

use windows_sys::Win32::Storage::FileSystem::{
    FILE_SHARE_DELETE, FILE_SHARE_READ, FILE_SHARE_WRITE, PIPE_ACCESS_INBOUND,
};
use windows_sys::Win32::System::Pipes::CreateNamedPipeW;

use crate::project::{HLSLC, Project, SHADER};

fn project_with_old_outputs() -> Project {
    Project::new(&[("a.hlsl", SHADER), ("a.spv", "old"), ("a.txt", "old")])
}

fn hold(project: &Project, sharing: u32) -> File {
    File::options().read(true).share_mode(sharing).open(project.path("a.spv")).unwrap()
}

const COMPILE: &str = "-T ps_6_0 a.hlsl -Fc a.txt -Fo a.spv";

#[track_caller]
fn check_outputs(project: &Project, are_old: bool) {
    assert_eq!(["a.spv", "a.txt"].map(|it| project.bytes(it) == b"old"), [are_old; 2]);
    assert_eq!(project.names(), ["a.hlsl", "a.spv", "a.txt"]);
}

#[test]
fn an_open_file_is_replaced_if_its_holder_allows_writing() {
    let fresh = project_with_old_outputs();
    fresh.hlslc(COMPILE).succeeds();
    let as_fopen = FILE_SHARE_READ | FILE_SHARE_WRITE;
    for sharing in [as_fopen, as_fopen | FILE_SHARE_DELETE] {
        let project = project_with_old_outputs();
        let held = hold(&project, sharing);
        project.hlslc(COMPILE).succeeds();
        drop(held);
        check_outputs(&project, false);
        assert_eq!(project.bytes("a.spv"), fresh.bytes("a.spv"));
    }
}

#[test]
fn a_locked_file_holds_back_the_others() {
    let project = project_with_old_outputs();
    let _held = hold(&project, FILE_SHARE_READ);
    project.hlslc(COMPILE).fails_with("cannot write `a.spv`");
    check_outputs(&project, true);
}

#[test]
fn a_read_only_file_holds_back_the_others() {
    let project = project_with_old_outputs();
    let writable = fs::metadata(project.path("a.spv")).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(project.path("a.spv"), read_only).unwrap();
    let run = project.hlslc(COMPILE);
    fs::set_permissions(project.path("a.spv"), writable).unwrap();
    run.fails_with("cannot write `a.spv`: it is read-only");
    check_outputs(&project, true);
}

#[test]
fn any_number_of_outputs_may_go_to_nul() {
    let job = r"a.hlsl -Fo NUL -Fc nul -Fh \\.\NUL";
    let project = Project::new(&[("a.hlsl", SHADER), ("jobs", &format!("{job}\n{job}"))]);
    assert_eq!(project.hlslc("-T ps_6_0 --batch jobs").succeeds().stdout, "");
    assert_eq!(project.names(), ["a.hlsl", "jobs"]);
}

#[test]
fn an_output_may_be_a_named_pipe() {
    let name = format!(r"\\.\pipe\hlslc-test-{}", std::process::id());
    let wide = Vec::from_iter(name.encode_utf16().chain([0]));
    // SAFETY: the name ends in a zero, and nothing else owns the handle. The buffer takes all the text.
    let mut pipe = unsafe {
        let pipe =
            CreateNamedPipeW(wide.as_ptr(), PIPE_ACCESS_INBOUND, 0, 1, 0, 4096, 0, ptr::null());
        File::from_raw_handle(pipe)
    };
    let project = Project::new(&[("a.hlsl", "marker"), ("jobs", &format!("a.hlsl -Fi {name}"))]);
    project.hlslc("-P --batch jobs").succeeds();
    assert!(io::read_to_string(&mut pipe).unwrap().contains("marker"));
}

#[test]
fn a_module_on_standard_output_keeps_its_bytes() {
    let project = Project::with_shader();
    project.hlslc("-T ps_6_0 a.hlsl -Fo a.spv").succeeds();
    let printed = project.command(HLSLC, "-T ps_6_0 a.hlsl -Fo -").output().unwrap().stdout;
    assert!(printed.contains(&b'\n'));
    assert_eq!(printed, project.bytes("a.spv"));
}

#[test]
fn names_collide_in_any_spelling() {
    let project = Project::with_shader();
    fs::hard_link(project.path("a.hlsl"), project.path("twin")).unwrap();
    let absolute = project.path("a.hlsl");
    for source in ["A.HLSL", "a.hlsl.", r".\a.hlsl", "twin", absolute.to_str().unwrap()] {
        project.hlslc(&format!("-T ps_6_0 a.hlsl -Fo '{source}'")).fails_with("it is a source");
    }
    for twin in ["\u{c9}.SPV", "\u{e9}.spv.", ".\\\u{e9}.spv"] {
        let args = format!("-T ps_6_0 a.hlsl -Fo \u{e9}.spv -Fc '{twin}'");
        project.hlslc(&args).fails_with("two outputs");
    }
    assert_eq!(project.names(), ["a.hlsl", "twin"]);
}
