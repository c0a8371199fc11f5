//! Text, colour and Ctrl-C in a console.

use std::fs::File;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use winapi_util::console::{mode, set_mode};
use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Console::{
    COORD, CTRL_C_EVENT, ENABLE_VIRTUAL_TERMINAL_PROCESSING, GenerateConsoleCtrlEvent,
    ReadConsoleOutputCharacterW, SetConsoleCtrlHandler,
};
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;
use windows_sys::core::BOOL;

use crate::project::{HLSLC, Project, Run};

/// Runs the current test again in a process with a hidden console of its own, and there calls `test`.
fn in_own_console(test: impl FnOnce(&File)) {
    const MARK: &str = "HLSLC_TEST_HAS_CONSOLE";
    if env::var_os(MARK).is_some() {
        return test(&File::options().read(true).write(true).open("CONOUT$").unwrap());
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap()]).env(MARK, "1");
    command.env_remove("NO_COLOR").env_remove("TERM").creation_flags(CREATE_NO_WINDOW);
    assert!(Run::of(&mut command).succeeds().stdout.contains(" 1 passed"));
}

fn text_on(screen: &File) -> String {
    let (mut letters, mut count, start) = ([0; 1000], 0, COORD { X: 0, Y: 0 });
    let (handle, capacity) = (screen.as_raw_handle(), letters.len() as u32);
    // SAFETY: the buffer has the stated capacity.
    unsafe {
        ReadConsoleOutputCharacterW(handle, letters.as_mut_ptr(), capacity, start, &mut count)
    };
    String::from_utf16_lossy(&letters[..count as usize])
}

#[test]
fn a_console_shows_unicode_and_is_prepared_for_colour() {
    in_own_console(|screen| {
        let project =
            Project::new(&[("a.hlsl", "#error \u{448}\u{435}\u{439}\u{434}\u{435}\u{440}")]);
        for flags in ["", "-fcolor-diagnostics"] {
            set_mode(screen, mode(screen).unwrap() & !ENABLE_VIRTUAL_TERMINAL_PROCESSING).unwrap();
            let mut command = project.command(HLSLC, &format!("-P a.hlsl {flags}"));
            assert_eq!(Run::of(command.stderr(screen.try_clone().unwrap())).status, Some(1));
            assert_ne!(mode(screen).unwrap() & ENABLE_VIRTUAL_TERMINAL_PROCESSING, 0);
        }
        assert!(text_on(screen).contains("\u{448}\u{435}\u{439}\u{434}\u{435}\u{440}"));
    });
}

#[test]
fn an_output_may_be_the_console() {
    in_own_console(|screen| {
        let project = Project::new(&[("a.hlsl", "marker")]);
        project.hlslc("-P a.hlsl -Fi CON").succeeds();
        assert!(text_on(screen).contains("marker"));
        assert_eq!(project.names(), ["a.hlsl"]);
    });
}

#[test]
fn ctrl_c_leaves_only_whole_jobs() {
    extern "system" fn survive(_event: u32) -> BOOL {
        true.into()
    }
    in_own_console(|_| {
        // SAFETY: no memory is involved. The first call undoes an inherited order to ignore Ctrl-C.
        unsafe {
            SetConsoleCtrlHandler(None, false.into());
            SetConsoleCtrlHandler(Some(survive), true.into());
        }
        let job = |n| format!("-P a.hlsl -Fi {n}.i -MF {n}.d -Fe {n}.log\n");
        // These far outlast the event.
        let jobs = String::from_iter((0..2000).map(job));
        for _ in 0..3 {
            let project = Project::new(&[("a.hlsl", "x"), ("jobs", &jobs)]);
            let mut command = project.command(HLSLC, "--batch jobs -j 4");
            let mut child = command.stdout(Stdio::null()).spawn().unwrap();
            while !project.path("10.i").exists() && child.try_wait().unwrap().is_none() {
                thread::sleep(Duration::from_millis(5));
            }
            // SAFETY: no memory is involved, and the console has only this process and the batch.
            assert_ne!(unsafe { GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0) }, 0);
            assert_eq!(child.wait().unwrap().code(), Some(STATUS_CONTROL_C_EXIT));
            let names = project.names();
            let count = |suffix| names.iter().filter(|name| name.ends_with(suffix)).count();
            assert_eq!([count(".d"), count(".log")], [count(".i"); 2]);
            assert_eq!(names.len(), 2 + 3 * count(".i"), "{names:?}");
        }
    });
}
