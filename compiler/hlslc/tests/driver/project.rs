//! A temporary folder of sources, and programs that run in it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs, io};

use tempfile::TempDir;

pub const HLSLC: &str = env!("CARGO_BIN_EXE_hlslc");

/// A pixel shader.
pub const SHADER: &str = "float4 main() : SV_Target { return 1; }\n";

pub struct Project(TempDir);

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Project {
        let project = Project(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    /// A project whose one file, `a.hlsl`, is [`SHADER`].
    pub fn with_shader() -> Project {
        Project::new(&[("a.hlsl", SHADER)])
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// The names in the top folder, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A command that runs `program` here, with arguments as a shell would split them.
    pub fn command(&self, program: impl AsRef<Path>, args: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(shlex::split(args).unwrap()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, program: impl AsRef<Path>, args: &str) -> Run {
        Run::of(&mut self.command(program, args))
    }

    pub fn hlslc(&self, args: &str) -> Run {
        self.run(HLSLC, args)
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        Run { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn succeeds(self) -> Run {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn fails_with(self, message: &str) -> Run {
        assert_eq!(self.status, Some(1), "{}", self.stderr);
        assert!(self.stderr.contains(message), "{}", self.stderr);
        self
    }
}

pub fn modified(path: &Path) -> SystemTime {
    fs::metadata(path).unwrap().modified().unwrap()
}

/// Whether all `programs` are installed. If not, the skip is announced, and is a failure in CI.
pub fn installed(programs: &[&str]) -> bool {
    let is_missing = |program: &&&str| Command::new(program).arg("--version").output().is_err();
    let Some(missing) = programs.iter().find(is_missing) else { return true };
    announce_skip(&format!("`{missing}`"));
    false
}

/// Says loudly that a test cannot run without `need`. In CI, that is a failure.
pub fn announce_skip(need: &str) {
    assert!(!env::var("CI").is_ok_and(|ci| ci == "true"), "CI needs {need}");
    // Unlike `eprintln!`, this is not captured by the test runner.
    writeln!(io::stderr(), "\n*** SKIPPED a test that needs {need} ***")
        .expect("standard error is open");
}
