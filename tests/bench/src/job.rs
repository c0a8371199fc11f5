//! A line of a job list, and the same job in the flags of each yardstick.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

/// Each profile's prefix, and glslang's name for its stage.
const GLSLANG_STAGES: [(&str, &str); 6] = [
    ("vs", "vert"),
    ("ps", "frag"),
    ("cs", "comp"),
    ("gs", "geom"),
    ("hs", "tesc"),
    ("ds", "tese"),
];

pub struct Job {
    flags: Vec<String>,
    pub source: String,
}

impl Job {
    pub fn read_list(path: &Path) -> Result<Vec<Job>> {
        let text = fs::read_to_string(path);
        let text = text.with_context(|| format!("cannot read {}", path.display()))?;
        text.lines().filter(|line| !line.trim().is_empty()).map(Job::parse).collect()
    }

    pub fn parse(line: &str) -> Result<Job> {
        let mut flags = shlex::split(line).unwrap_or_default();
        let source = flags.pop().with_context(|| format!("`{line}` is not a job"))?;
        Ok(Job { flags, source })
    }

    /// The arguments for a compiler that takes DXC's flags.
    pub fn arguments<'a>(&'a self, output: &'a str) -> impl Iterator<Item = &'a str> {
        self.flags.iter().map(String::as_str).chain(["-spirv", &self.source, "-Fo", output])
    }

    /// The job as `program` takes it, unless its stage is unknown there. `cpp` only preprocesses.
    pub fn for_yardstick(&self, program: &str, output: &str) -> Option<Command> {
        let mut command = Command::new(program);
        match Path::new(program).file_stem()?.to_str()? {
            "cpp" => {
                command.args(["-xc", "-P", "-nostdinc", "-undef"]);
                command.args(["-D__spirv__", "-D__hlsl_dx_compiler"]);
            }
            "glslang" => {
                let profile = self.values("-T").next()?;
                let (_, stage) = GLSLANG_STAGES.iter().find(|it| profile.starts_with(it.0))?;
                let entry_point = self.values("-E").next().unwrap_or("main");
                command.args(["-V", "-D", "-S", stage, "-e", entry_point]);
            }
            _ => {
                command.args(self.arguments(output));
                return Some(command);
            }
        }
        for flag in ["-D", "-I"] {
            command.args(self.values(flag).map(|value| [flag, value].concat()));
        }
        command.args([&self.source, "-o", output]);
        Some(command)
    }

    /// The values of `flag`, whether joined to it or separate.
    fn values(&self, flag: &str) -> impl Iterator<Item = &str> {
        self.flags.iter().enumerate().filter_map(move |(at, word)| {
            match word.strip_prefix(flag)? {
                "" => self.flags.get(at + 1).map(String::as_str),
                joined => Some(joined),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn translated(line: &str, program: &str) -> Option<String> {
        let command = Job::parse(line).unwrap().for_yardstick(program, "out")?;
        Some(command.get_args().map(|it| it.to_str().unwrap()).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn a_yardstick_gets_the_same_job() {
        let line = "-T ps_6_0 -E shade -D A=1 -I lib -O3 a.hlsl";
        let glslang = "-V -D -S frag -e shade -DA=1 -Ilib a.hlsl -o out";
        assert_eq!(translated(line, "tools/glslang").unwrap(), glslang);
        assert_eq!(translated("-Tps_6_0 -Eshade -DA=1 -Ilib a.hlsl", "glslang").unwrap(), glslang);
        assert!(translated(line, "cpp").unwrap().ends_with("-DA=1 -Ilib a.hlsl -o out"));
        assert_eq!(
            translated(line, "dxc").unwrap(),
            line.replace("a.hlsl", "-spirv a.hlsl -Fo out")
        );
        assert_eq!(translated("-T lib_6_3 a.hlsl", "glslang"), None);
    }
}
