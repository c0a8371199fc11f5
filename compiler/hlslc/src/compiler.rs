//! The entry points of the library.

use std::fmt;
use std::path::Path;

use crate::cache::Cache;
use crate::compilation::Compilation;
use crate::guard::as_host;
use crate::includes::Adapter;
use crate::internal::{self, Settings};
use crate::{Error, FileSystem, Includes, Options, Preprocessed, Shader};

/// Compiles one shader, with includes from the file system. See [`Compiler::compile`].
pub fn compile(name: &str, source: impl AsRef<[u8]>, options: &Options) -> Result<Shader, Error> {
    Compiler::new().compile(name, source, options)
}

/// Compiles any number of shaders, on any number of threads at once.
///
/// Each compilation reads its headers anew, so it sees every edit. Those whose contents are the same
/// as before are not lexed again, and a large one that shaders start with is also parsed and checked
/// only once for each thread.
pub struct Compiler {
    pub(crate) includes: Box<dyn Includes>,
    pub(crate) cache: Cache,
}

impl Compiler {
    /// A compiler that reads includes from the file system.
    pub fn new() -> Compiler {
        Compiler::with_includes(FileSystem)
    }

    /// A compiler that reads files only through `includes`.
    ///
    /// ```
    /// # use std::{io, path::Path};
    /// let compiler = hlslc::Compiler::with_includes(|path: &Path| match path.to_str() {
    ///     Some("color.hlsli") => Ok(b"static const float4 red = {1, 0, 0, 1};".to_vec()),
    ///     _ => Err(io::ErrorKind::NotFound.into()),
    /// });
    /// let source = "#include \"color.hlsli\"\nfloat4 main() : SV_Target { return red; }";
    /// let options = hlslc::Options::from_args(["-T", "ps_6_0"])?;
    /// let shader = compiler.compile("red.hlsl", source, &options)?;
    /// assert_eq!(shader.included_files(), [Path::new("color.hlsli")]);
    /// # Ok::<(), hlslc::Error>(())
    /// ```
    pub fn with_includes(includes: impl Includes + 'static) -> Compiler {
        Compiler { includes: Box::new(includes), cache: Cache::new() }
    }

    /// Compiles `source`, which is UTF-8, or UTF-16 after a byte-order mark.
    ///
    /// `name` is its path: diagnostics show it, and includes are first sought beside it.
    pub fn compile(
        &self,
        name: &str,
        source: impl AsRef<[u8]>,
        options: &Options,
    ) -> Result<Shader, Error> {
        let includer = Adapter(&*self.includes);
        let compilation = Compilation::new(&self.cache, &includer, options, Settings::default());
        compilation.into_shader(name, source.as_ref().to_vec()).0
    }

    /// Reads the file at `path` as it would an included one, and compiles it.
    pub fn compile_file(&self, path: impl AsRef<Path>, options: &Options) -> Result<Shader, Error> {
        let path = path.as_ref();
        let source = internal::catch_fault(|| as_host(|| self.includes.read(path)))?
            .map_err(|error| internal::unreadable(path, &error))?;
        self.compile(&path.to_string_lossy(), source, options)
    }

    /// Only expands the includes and macros of `source`.
    pub fn preprocess(
        &self,
        name: &str,
        source: impl AsRef<[u8]>,
        options: &Options,
    ) -> Result<Preprocessed, Error> {
        let includer = Adapter(&*self.includes);
        let compilation = Compilation::new(&self.cache, &includer, options, Settings::default());
        compilation.into_preprocessed(name, source.as_ref().to_vec()).0
    }
}

impl Default for Compiler {
    fn default() -> Compiler {
        Compiler::new()
    }
}

impl fmt::Debug for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiler").finish_non_exhaustive()
    }
}
