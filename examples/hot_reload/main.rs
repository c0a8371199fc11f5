//! Watches a shader and its headers, and draws it into a PNG file whenever one of them changes.
//!
//! Usage: `cargo run -p hlslc-examples --example hot_reload [SHADER.hlsl [PICTURE.png]]`
#![allow(clippy::print_stdout)]

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use anyhow::Result;
use hlslc::{Compiler, Options};
use shader_run::{Bindings, Draw, Gpu, Shader, Stage, TextureLayout};

const WIDTH: u32 = 720;
const HEIGHT: u32 = 300;
const SCENE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/hot_reload/scene.hlsl");

struct Reloader {
    source: PathBuf,
    /// The files of the last compilation, and when each had been changed.
    watched: Vec<(PathBuf, Option<SystemTime>)>,
}

impl Reloader {
    fn new(source: PathBuf) -> Reloader {
        Reloader { source, watched: Vec::new() }
    }

    /// The vertex and pixel shaders, compiled again if a file has changed.
    fn poll(&mut self) -> Option<Result<[hlslc::Shader; 2], hlslc::Error>> {
        let is_current = self.watched.iter().all(|(path, time)| modified(path) == *time);
        if is_current && !self.watched.is_empty() {
            return None;
        }
        self.watched = vec![(self.source.clone(), modified(&self.source))];
        // A compiler keeps the headers that it has read, so each reload has a new one.
        let compiler = Compiler::new();
        let vertex = self.compile(&compiler, "vs_6_6", "vertex");
        Some(vertex.and_then(|vertex| Ok([vertex, self.compile(&compiler, "ps_6_6", "pixel")?])))
    }

    fn compile(
        &mut self,
        compiler: &Compiler,
        profile: &str,
        entry: &str,
    ) -> Result<hlslc::Shader, hlslc::Error> {
        let options =
            Options::from_args(["-T", profile, "-E", entry, "-fspv-target-env=vulkan1.3"])?;
        let result = compiler.compile_file(&self.source, &options);
        // The header that has the error must be watched most of all.
        let headers = result
            .as_ref()
            .map_or_else(|error| error.included_files(), |shader| shader.included_files());
        self.watched.extend(headers.iter().map(|header| (header.clone(), modified(header))));
        result
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}

/// The picture's pixels, as RGBA bytes.
fn draw(gpu: &Gpu, [vertex, pixel]: &[hlslc::Shader; 2]) -> Result<Vec<u8>> {
    let shaders = [
        Shader::new(Stage::Vertex, vertex.words(), "vertex"),
        Shader::new(Stage::Pixel, pixel.words(), "pixel"),
    ];
    let target = gpu.render_target(TextureLayout::flat("RGBA8Unorm".parse()?, WIDTH, HEIGHT))?;
    let bindings = Bindings::new().push(&[WIDTH as f32, HEIGHT as f32]);
    gpu.draw(&shaders, &bindings, &Draw::new(&target, 3))?;
    target.read()
}

fn save(path: &Path, pixels: &[u8]) -> Result<()> {
    let mut encoder = png::Encoder::new(fs::File::create(path)?, WIDTH, HEIGHT);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(pixels)?)
}

fn main() -> Result<()> {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let mut reloader = Reloader::new(arguments.next().unwrap_or(SCENE.into()));
    let picture = arguments.next().unwrap_or("hot_reload.png".into());
    let gpu = Gpu::open()?;
    println!("watching {}; Ctrl+C stops", reloader.source.display());
    loop {
        match reloader.poll() {
            Some(Ok(shaders)) => {
                save(&picture, &draw(&gpu, &shaders)?)?;
                println!("drew {}", picture.display());
            }
            Some(Err(error)) => println!("{error}"),
            None => thread::sleep(Duration::from_millis(100)),
        }
    }
}

#[test]
fn an_edited_header_changes_the_picture() -> Result<()> {
    let Some(gpu) = hlslc_suite::gpu() else { return Ok(()) };
    let folder = tempfile::tempdir()?;
    let palette = include_str!("palette.hlsli");
    let write_palette = |text: &str, second: u64| -> Result<()> {
        let path = folder.path().join("palette.hlsli");
        fs::write(&path, text)?;
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(second);
        Ok(fs::File::options().write(true).open(path)?.set_modified(time)?)
    };
    let middle_sphere = |shaders| -> Result<(u8, u8)> {
        let pixels = draw(gpu, &shaders)?;
        let middle = 4 * (HEIGHT / 2 * WIDTH + WIDTH / 2) as usize;
        Ok((pixels[middle], pixels[middle + 2]))
    };
    fs::copy(SCENE, folder.path().join("scene.hlsl"))?;
    write_palette(palette, 1)?;
    let mut reloader = Reloader::new(folder.path().join("scene.hlsl"));

    let (red, blue) = middle_sphere(reloader.poll().unwrap()?)?;
    assert!(blue > red + 50);
    assert!(reloader.poll().is_none());

    write_palette("not HLSL", 2)?;
    assert!(reloader.poll().unwrap().is_err());
    assert!(reloader.poll().is_none());

    write_palette(&palette.replace("0.1, 0.35, 0.9", "0.9, 0.35, 0.1"), 3)?;
    let (red, blue) = middle_sphere(reloader.poll().unwrap()?)?;
    assert!(red > blue + 50);
    Ok(())
}
