//! The checks and defaults that need the whole command line.

use std::path::{Path, PathBuf};

use super::{BATCH_FLAGS, Result, State};
use crate::check::{conflict, is_identifier};
use crate::{Action, BufferLayout, DebugOptions, Invocation, OptionsError, Outputs, codes};

const EXCLUSIVE_FLAGS: [(&str, &str); 5] = [
    ("Zpr", "Zpc"),
    ("Gfa", "Gfp"),
    ("pack-optimized", "pack-prefix-stable"),
    ("fvk-use-dx-layout", "fvk-use-gl-layout"),
    ("P", "M"),
];

/// Of several layout flags, the first in this list holds, as in DXC.
const LAYOUT_FLAGS: [(&str, BufferLayout); 3] = [
    ("fvk-use-dx-layout", BufferLayout::Dx),
    ("fvk-use-gl-layout", BufferLayout::Gl),
    ("fvk-use-scalar-layout", BufferLayout::Scalar),
];

const DIRECT3D_EXTENSIONS: [&str; 4] = ["cso", "dxbc", "dxil", "dxo"];

impl State {
    pub(super) fn finish(mut self) -> Result<Invocation> {
        self.call.action = self.action();
        match self.call.action {
            Action::Help | Action::Version => {}
            Action::Batch { .. } => self.check_batch()?,
            Action::Compile | Action::Check | Action::Preprocess | Action::ListDependencies => {
                self.choose_input()?;
                self.finish_options()?;
                self.finish_outputs()?;
                if BATCH_FLAGS.iter().any(|flag| self.saw(flag)) {
                    self.make_only_job();
                }
            }
        }
        Ok(self.call)
    }

    pub(super) fn finish_for_source(mut self, input: &str) -> Result<Invocation> {
        self.call.action = match self.action_on_source() {
            // A caller who gives a profile takes the module, though no flag names it.
            Action::Check if self.profile.is_some() && !self.saw("fsyntax-only") => Action::Compile,
            action => action,
        };
        self.call.input = input.to_owned();
        self.finish_options()?;
        self.name_depfile();
        Ok(self.call)
    }

    pub(super) fn finish_options(&mut self) -> Result {
        if self.call.action != Action::Compile {
            // Only compiling needs a profile.
            self.profile.get_or_insert(self.call.options.profile);
        }
        if let Some((a, b)) = EXCLUSIVE_FLAGS.iter().find(|(a, b)| self.saw(a) && self.saw(b)) {
            return conflict(format!("`-{a}` cannot be used with `-{b}`"));
        }
        // With `--permute` it may hold `{NAME}`, and each variant's flags are read again.
        let variable = self.call.outputs.header_variable.as_ref().filter(|_| !self.saw("permute"));
        if let Some(name) = variable.filter(|name| !is_identifier(name)) {
            let message = format!("`-Vn` takes a C name, not `{name}`");
            return Err(OptionsError::new(&codes::INVALID_VALUE, message));
        }
        let layout = LAYOUT_FLAGS.iter().find(|(name, _)| self.saw(name));
        let full_debug = self.saw("Zi") && !self.saw("fspv-debug=");
        let options = &mut self.call.options;
        options.profile =
            self.profile.ok_or_else(|| missing("no profile: give one, such as `-T ps_6_6`"))?;
        options.layout = layout.map(|&(_, layout)| layout).unwrap_or_default();
        if full_debug {
            let DebugOptions { file, source, line, tool, .. } = &mut options.debug;
            (*file, *source, *line, *tool) = (true, true, true, true);
        }
        if options.debug.is_enabled() {
            options.debug.command_line = self.record.text(&options.debug.prefix_map);
        }
        options.check()
    }

    fn action(&mut self) -> Action {
        if self.saw("help") {
            Action::Help
        } else if self.saw("version") {
            Action::Version
        } else if let Some(file) = self.batch.take() {
            Action::Batch { file: Some(file), common_flags: std::mem::take(&mut self.common_args) }
        } else {
            self.action_on_source()
        }
    }

    fn action_on_source(&self) -> Action {
        if self.saw("P") {
            Action::Preprocess
        } else if self.saw("M") {
            Action::ListDependencies
        } else if self.saw("fsyntax-only") || self.wants_only_types() {
            Action::Check
        } else {
            Action::Compile
        }
    }

    fn wants_only_types(&self) -> bool {
        let of_module = ["Fo", "Fc", "Fh", "reflect", "host-structs", "fprint-ir", "fprint-ir="];
        (self.saw("host-types") || self.saw("explain-layout"))
            && !of_module.iter().any(|flag| self.saw(flag))
    }

    fn check_batch(&self) -> Result {
        if let Some(input) = self.inputs.first() {
            return conflict(format!("`--batch` takes its inputs from its list, not `{input}`"));
        }
        let outputs = &self.call.outputs;
        let shared = Outputs {
            phony_dependencies: outputs.phony_dependencies,
            depfile_format: outputs.depfile_format,
            dependencies: outputs.dependencies.clone().filter(|_| !outputs.host_types.is_empty()),
            host_types: outputs.host_types.clone(),
            records: outputs.records.clone(),
            manifest: outputs.manifest.clone(),
            ..Outputs::default()
        };
        if *outputs != shared {
            return conflict(
                "with `--batch`, each job names its own outputs, except for `--host-types`",
            );
        }
        Ok(())
    }

    /// Turns a command line without a list into a batch, whose job has all but the batch's flags.
    fn make_only_job(&mut self) {
        let Invocation { input, ignored_inputs, outputs, .. } = &mut self.call;
        let mut flags = [&self.common_args[..], &self.depfile_args].concat();
        // The name may have come right after `-P`.
        let preprocessed = outputs.preprocessed.iter().filter(|_| self.has_name_after_preprocess);
        flags.extend(preprocessed.flat_map(|path| ["-Fi".into(), path.to_string_lossy().into()]));
        flags.push("--".to_owned());
        flags.append(ignored_inputs);
        flags.push(std::mem::take(input));
        let Outputs { records, manifest, .. } = std::mem::take(outputs);
        *outputs = Outputs { records, manifest, ..Outputs::default() };
        self.call.action = Action::Batch { file: None, common_flags: flags };
    }

    fn choose_input(&mut self) -> Result {
        // FXC, and DXC before 1.8, take the output's name right after `-P`. A file with the
        // other's extension is more likely a second source, which must not be overwritten.
        if let Some(index @ ..2) = self.input_after_preprocess
            && let [first, second] = &self.inputs[..]
            && Path::new(first).extension() != Path::new(second).extension()
        {
            self.call.outputs.preprocessed.get_or_insert(self.inputs.remove(index).into());
            self.has_name_after_preprocess = true;
        }
        let input =
            self.inputs.pop().ok_or_else(|| missing("no input file; `--help` shows the usage"))?;
        self.call.ignored_inputs = self.inputs.drain(..).filter(|other| *other != input).collect();
        self.call.input = input;
        Ok(())
    }

    fn name_depfile(&mut self) {
        let beside_input = self.saw("MD").then(|| Path::new(&self.call.input).with_extension("d"));
        let printed = (self.call.action == Action::ListDependencies).then(|| PathBuf::from("-"));
        let named = &mut self.call.outputs.dependencies;
        *named = named.take().or(beside_input).or(printed);
    }

    fn finish_outputs(&mut self) -> Result {
        self.name_depfile();
        let spirv = self.saw("spirv");
        let beside_input = |extension| Path::new(&self.call.input).with_extension(extension);
        let outputs = &mut self.call.outputs;
        if outputs.header_variable.is_some() && outputs.header.is_none() {
            return conflict("`-Vn` names the variable of a header, but there is no `-Fh`");
        }
        match self.call.action {
            Action::Preprocess => {
                let named = outputs.preprocessed.take().or(outputs.module.take());
                outputs.preprocessed = Some(named.unwrap_or_else(|| beside_input("i")));
            }
            Action::Check | Action::ListDependencies => {}
            _ => {
                if let Some(module) = outputs.module.as_ref().filter(|_| !spirv) {
                    refuse_direct3d_name(module)?;
                }
                if outputs.module.is_none()
                    && outputs.header.is_none()
                    && outputs.reflection.is_none()
                    && outputs.host_structs.is_empty()
                    && outputs.host_types.is_empty()
                {
                    outputs.assembly.get_or_insert_with(|| PathBuf::from("-"));
                }
            }
        }
        Ok(())
    }
}

/// `-spirv` is optional, but without it DXC writes DXIL, and such a name shows that DXIL is meant.
fn refuse_direct3d_name(module: &Path) -> Result {
    let extension = module.extension().unwrap_or_default();
    if DIRECT3D_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        let message = format!(
            "DXIL output is not supported; add `-spirv` if `{}` is to hold SPIR-V",
            module.display()
        );
        return Err(OptionsError::new(&codes::UNSUPPORTED, message));
    }
    Ok(())
}

fn missing(message: &str) -> OptionsError {
    OptionsError::new(&codes::MISSING_ARGUMENT, message)
}
