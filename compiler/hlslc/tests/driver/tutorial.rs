//! Follows docs/tutorial.md in an empty folder, with the page's own files and commands.

use std::env;
use std::path::Path;
use std::process::Command;

use crate::project::{HLSLC, Project, Run, announce_skip, installed};

const PAGE: &str = include_str!("../../../../docs/tutorial.md");

/// All the page's code blocks in `language`, one after the other.
fn blocks(language: &str) -> String {
    let fenced = PAGE.split("```").skip(1).step_by(2);
    let text: String =
        fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect();
    assert!(!text.is_empty(), "the page has no block of {language}");
    text
}

/// Whether there is a device, and Vulkan's headers and loader. If not, the skip is announced.
pub fn has_vulkan(project: &Project) -> bool {
    // tests/tools.sh sets the first if it finds a driver, and the user sets the second.
    let has_device = ["VK_DRIVER_FILES", "SHADER_RUN_DEVICE"].into_iter().any(is_set);
    let found = has_device && project.run("pkg-config", "--exists vulkan").status == Some(0);
    if !found {
        announce_skip("a Vulkan driver, with the headers and the loader");
    }
    found
}

/// The layer prints its messages to standard output, where they fail a comparison.
pub fn under_validation(command: &mut Command) -> &mut Command {
    if is_set("VK_LAYER_PATH") {
        command.env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation");
    }
    command
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

#[test]
fn the_tutorial_prints_what_its_page_shows() {
    let project = Project::new(&[
        ("list.hlsl", &blocks("hlsl")),
        ("main.c", &blocks("c")),
        ("commands.sh", &blocks("sh")),
    ]);
    if !installed(&["cc", "pkg-config"]) || !has_vulkan(&project) {
        return;
    }

    let mut shell = project.command("sh", "-e commands.sh");
    let programs = Path::new(HLSLC).parent().unwrap().display();
    shell.env("PATH", format!("{programs}:{}", env::var("PATH").unwrap()));
    assert_eq!(Run::of(under_validation(&mut shell)).succeeds().stdout, blocks("text"));
    assert!(project.text("list_types.h").contains(&blocks("h")));
    assert!(project.text("list.json").contains(&blocks("json")));
}
