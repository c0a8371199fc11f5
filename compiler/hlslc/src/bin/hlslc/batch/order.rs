//! The order in which jobs run, and what each leaves for those after it.
//!
//! Jobs are preprocessed once beforehand, and sorted by their tokens as words are in a dictionary. That
//! visits the tree of their common beginnings depth first, so each beginning is checked once, and a
//! thread keeps only those of its present job. Variants with equal tokens end up side by side.

use std::collections::HashMap;
use std::path::Path;

use hlslc::Compiler;
use hlslc::internal::job::{self, Likeness, Plan};
use hlslc_options::{Action, Invocation};

use super::list::Job;
use super::threads;
use crate::destination::is_existing_file;
use crate::files;

/// Jobs that one thread runs in turn, since all but the first may be repeats.
pub(super) struct Group {
    pub(super) jobs: Vec<usize>,
    pub(super) plan: Plan,
}

/// `wanted` are indices of `jobs`.
pub(super) fn groups(
    jobs: &[Job],
    wanted: &[usize],
    compiler: &Compiler,
    threads: usize,
) -> Vec<Group> {
    let source = |index: usize| jobs[index].call.as_ref().ok().map(|call| &call.input);
    let mut uses = HashMap::<_, usize>::new();
    wanted.iter().for_each(|&index| *uses.entry(source(index)).or_default() += 1);
    let is_variant = |index| uses[&source(index)] > 1;

    let mut sorted = Vec::new();
    let find = |&index: &usize| {
        let call = jobs[index].call.as_ref().ok().filter(|_| wanted.len() > 1)?;
        likeness(call, is_variant(index), compiler)
    };
    threads::run_all(wanted, threads, find, |(at, found)| sorted.push((found, wanted[at])));
    sorted.sort_unstable();

    let mut groups = Vec::new();
    // How many tokens the later groups share with the one at hand, and the likeness of the next.
    let (mut shared, mut next) = (Vec::new(), None::<&Likeness>);
    for alike in sorted.chunk_by(|a, b| a.0.is_some() && a.0 == b.0).rev() {
        let (likeness, first) = (alike[0].0.as_ref(), alike[0].1);
        let with_next = likeness.zip(next).map_or(0, |(ours, theirs)| ours.shared_tokens(theirs));
        shared.truncate(shared.partition_point(|&count| count < with_next));
        shared.push(with_next);
        next = likeness;
        let plan =
            Plan { is_variant: is_variant(first), shared_tokens: likeness.map(|_| shared.clone()) };
        groups.push(Group { jobs: alike.iter().map(|it| it.1).collect(), plan });
    }
    groups.reverse();
    groups
}

/// `None` for a job that can share nothing, or whose source is a pipe that can be read only once.
fn likeness(call: &Invocation, is_variant: bool, compiler: &Compiler) -> Option<Likeness> {
    let path = Path::new(&call.input);
    if !matches!(call.action, Action::Compile | Action::Check) || !is_existing_file(path) {
        return None;
    }
    let source = files::read(path).ok()?;
    let may_share = is_variant || source.windows(b"include".len()).any(|it| it == b"include");
    may_share.then(|| job::Job::new(call, &call.input, source).likeness(compiler))?
}
