//! Turns a description into a dispatch, a draw or a trace.

use anyhow::{Context, Result, ensure};

use super::data::Blob;
use super::resources::Resources;
use super::results::Outcome;
use super::schema::{Pipeline, ShaderEntry, TopologyName, VertexAttribute};
use crate::{Adapter, Bindings, Draw, Gpu, Listener, Shader, Stage, Topology, Trace, Vertices};

enum Work {
    Dispatch([u32; 3]),
    Trace(Trace),
    Draw(Draw),
}

impl Pipeline {
    /// Opens a device with only what the pipeline [needs](Pipeline::needs), and runs it there.
    pub fn run_alone(
        &self,
        adapter: &Adapter,
        modules: &[impl AsRef<[u32]>],
    ) -> Result<Outcome<'_>> {
        let outcome = self.run(&adapter.open(&self.needs(modules))?, modules);
        adapter.check_messages()?;
        outcome
    }

    /// Runs the pipeline with one module for each of its shaders, or with one module that holds them all.
    pub fn run(&self, gpu: &Gpu, modules: &[impl AsRef<[u32]>]) -> Result<Outcome<'_>> {
        let (needed, given) = (self.shaders.len(), modules.len());
        ensure!(
            given == 1 || given == needed,
            "the pipeline has {needed} shaders, but {given} modules were given"
        );
        let pairs = self.shaders.iter().zip(modules.iter().cycle());
        let mut shaders = pairs
            .map(|(entry, module)| entry.shader(module.as_ref()))
            .collect::<Result<Vec<_>>>()?;

        let mut resources = Resources::new(gpu, self)?;
        let bindings = resources.bindings()?;
        // The work may make further buffers, which the checks must know.
        let work = self.work(&mut resources)?;
        let listener = self.listen(&resources, &bindings)?;
        if let Some(listener) = &listener {
            shaders = shaders.into_iter().map(|shader| listener.attach(shader)).collect();
        }
        match work {
            Work::Dispatch(groups) => gpu.dispatch(&shaders[0], &bindings, groups),
            Work::Trace(trace) => gpu.trace(&shaders, &bindings, &trace),
            Work::Draw(draw) => gpu.draw(&shaders, &bindings, &draw),
        }?;

        let failures = listener.map_or(Ok(Vec::new()), |listener| listener.failures())?;
        let contents = self
            .buffers
            .iter()
            .map(|buffer| Ok((buffer.name.as_str(), resources.read_back(&buffer.name)?)));
        Ok(Outcome { pipeline: self, contents: contents.collect::<Result<_>>()?, failures })
    }

    fn work(&self, resources: &mut Resources) -> Result<Work> {
        Ok(if self.has_stage(Stage::Compute) {
            ensure!(self.shaders.len() == 1, "a compute pipeline has one shader");
            Work::Dispatch(self.dispatch_parameters.groups())
        } else if self.has_stage(Stage::RayGeneration) {
            Work::Trace(self.trace(resources)?)
        } else {
            Work::Draw(self.draw(resources, self.has_stage(Stage::Mesh))?)
        })
    }

    fn listen(&self, resources: &Resources, bindings: &Bindings) -> Result<Option<Listener>> {
        let Some(mut checks) = self.checks.clone() else { return Ok(None) };
        let [resource_slots, sampler_slots] = bindings.heap_sizes();
        checks.monitor.set_heap_sizes(resource_slots, sampler_slots);
        checks.listen(resources.gpu, &resources.named_buffers()).map(Some)
    }

    fn draw(&self, resources: &mut Resources, mesh: bool) -> Result<Draw> {
        let (raster, parameters) = (&self.bindings, &self.dispatch_parameters);
        let targets = raster.render_target.iter().chain(&raster.render_targets);
        let targets = targets.map(|name| resources.render_target(name)).collect::<Result<_>>()?;
        let vertices =
            raster.vertex_buffer.as_ref().map(|name| self.vertices(resources, name)).transpose()?;
        let stored = vertices
            .as_ref()
            .and_then(|vertices| (vertices.buffer.size() as u32).checked_div(vertices.stride));
        let vertex_count = parameters.vertex_count.or(stored).or(mesh.then_some(0));
        let topology = match raster.topology {
            TopologyName::Points => Topology::Points,
            TopologyName::Lines => Topology::Lines,
            TopologyName::Triangles => Topology::Triangles,
            TopologyName::Patches => Topology::Patches(
                raster.patch_control_points.context("a PatchList needs PatchControlPoints")?,
            ),
        };
        Ok(Draw {
            targets,
            vertices,
            topology,
            vertex_count: vertex_count
                .context("a draw needs a VertexCount, or a VertexBuffer with attributes")?,
            instance_count: parameters.instance_count.unwrap_or(1),
            mesh_groups: parameters.groups(),
        })
    }

    fn vertices(&self, resources: &mut Resources, name: &str) -> Result<Vertices> {
        let attribute = |entry: &VertexAttribute| {
            Ok((entry.format.texel_format(entry.channels)?, entry.offset))
        };
        let attributes =
            self.bindings.vertex_attributes.iter().map(attribute).collect::<Result<Vec<_>>>()?;
        let stride = attributes.iter().map(|(format, _)| format.size() as u32).sum();
        Ok(Vertices { buffer: resources.buffer(name)?, stride, attributes })
    }
}

impl ShaderEntry {
    fn shader<'a>(&'a self, module: &'a [u32]) -> Result<Shader<'a>> {
        let shader = Shader::new(self.stage, module, &self.entry);
        self.specialization_constants.iter().try_fold(shader, |shader, constant| {
            let value = Blob::encode(constant.format, &constant.value)
                .context("SpecializationConstants")?;
            Ok(shader.specialize_bytes(constant.id, &value.bytes))
        })
    }
}
