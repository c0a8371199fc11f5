//! The host's side of checked shaders, with records that are written here as a shader would.

use hlslc::checks::Monitor;
use hlslc::{Diagnostic, DiagnosticFormat};
use hlslc_checks::layout::{SiteId, allocation, header, record};
use serde_json::{Value, json};

const COMPUTE: u32 = 5;

fn place(line: u32, text: &str, marked: &str) -> Value {
    let column = text.find(marked).unwrap() + 1;
    json!({"file": "a.hlsl", "line": line, "column": column, "end_column": column + marked.len(), "text": text})
}

fn site(id: u64, kind: &str, format: &str, values: &[&str]) -> Value {
    let place = place(12, "    é = nodes[index].value;", "nodes[index]");
    json!({"id": id, "kind": kind, "place": place, "calls": [], "format": format, "values": values})
}

fn reflection(sites: Vec<Value>) -> Value {
    json!({"entry_points": [], "checks": {"buffer_version": 1, "address_ids": [8, 9], "sites": sites}})
}

/// A monitor, and its buffer.
struct Host(Monitor, Vec<u8>);

impl Host {
    fn new(sites: Vec<Value>) -> Host {
        let mut monitor = Monitor::new();
        assert_eq!(monitor.add_json(&reflection(sites).to_string()).unwrap(), Some([8, 9]));
        monitor.allocate(0x1040, 32, "second").unwrap();
        monitor.allocate(0x1000, 64, "first").unwrap();
        let mut buffer = vec![0xee; monitor.buffer_size(2)];
        monitor.write(&mut buffer).unwrap();
        Host(monitor, buffer)
    }

    fn words(&self, at: u32, count: usize) -> Vec<u32> {
        bytemuck::pod_collect_to_vec(&self.1[4 * at as usize..][..4 * count])
    }

    fn put(&mut self, at: u32, words: &[u32]) {
        self.1[4 * at as usize..][..4 * words.len()].copy_from_slice(bytemuck::cast_slice(words));
    }

    fn fail(&mut self, id: u64, stage: u32, count: u32, values: &[u32]) {
        let (id, order) = (SiteId(id), self.words(header::RECORDED, 1)[0]);
        let start = record::START + id.key() % record::CAPACITY * record::WORDS;
        self.put(start + record::KEY, &[id.key(), count, id.tag(), stage, 3, 2, 1, order]);
        self.put(start + record::VALUES, values);
        self.put(header::RECORDED, &[order + 1]);
    }

    fn report(&self, format: DiagnosticFormat) -> String {
        self.0.read(&self.1).unwrap().iter().map(|it| it.render(format)).collect()
    }
}

#[test]
fn a_failure_shows_its_line_calls_invocation_and_values() {
    let id = 7 << 32 | 200;
    let mut first =
        site(id, "assert", "%d, %.1v2f and %lx\n", &["int32", "float32", "float32", "uint64"]);
    first["calls"] = json!([
        {"function": "visit", "place": place(30, "\treturn visit(i) + 1;", "visit(i)")},
        {"function": "walk", "place": place(4, "void main() { walk(); }", "walk()")},
    ]);
    let mut unquoted = site(1, "assert", "", &[]);
    unquoted["place"]["text"] = "".into();
    let mut host = Host::new(vec![first, unquoted]);
    assert_eq!(host.report(DiagnosticFormat::Rich), "");
    host.fail(id, COMPUTE, 64, &[-5i32 as u32, 1f32.to_bits(), 2.5f32.to_bits(), 0xb, 0xa]);
    host.fail(1, COMPUTE, 1, &[]);
    insta::assert_snapshot!(host.report(DiagnosticFormat::Rich));
    host.0.write(&mut host.1).unwrap();
    assert_eq!(host.report(DiagnosticFormat::Rich), "");
}

#[test]
fn each_kind_has_a_code_and_each_stage_its_invocation() {
    let kinds = ["null", "align", "bounds", "uninit", "nonuniform", "assert", "assert"];
    let sites = (1..).zip(kinds).map(|(id, kind)| site(id, kind, "value %u", &["uint32"]));
    let mut host = Host::new(sites.collect());
    for (id, stage) in (1..).zip([0, 1, 2, 3, 4, 5316, record::NO_STAGE, COMPUTE]) {
        host.fail(id, stage, if id == 7 { record::COUNT_LIMIT + 3 } else { id as u32 }, &[9]);
    }
    host.put(header::DROPPED, &[12]);
    host.put(header::ARENA_EXHAUSTED, &[1]);
    insta::assert_snapshot!(host.report(DiagnosticFormat::Clang));
}

#[test]
fn a_bad_address_is_explained_with_the_names_of_allocations() {
    let records = [
        [0x1040, 0, 4, 0x1000, 0, 64, 0, allocation::LIVE],
        [0x103c, 0, 8, 0x1000, 0, 64, 0, allocation::LIVE],
        [0x1038, 0, 4, 0x1040, 0, 32, 0, allocation::LIVE],
        [0x1044, 0, 4, 0x1040, 0, 32, 0, allocation::FREED],
        // This allocation has been replaced since.
        [0x1000, 0, 4, 0x1000, 0, 16, 0, allocation::FREED],
        [0x10, 1, 4, 0, 0, 0, 0, allocation::UNKNOWN],
        [0x9000, 0, 0, 0x9000, 0, 8, 0, allocation::FREED],
        [0x9004, 0, 0, 0x9000, 0, 8, 0, allocation::LIVE],
        [0x10, 0, 0, 0, 0, 0, 0, allocation::UNKNOWN],
    ];
    let mut host = Host::new((1..=9).map(|id| site(id, "address", "this store", &[])).collect());
    (1..).zip(records).for_each(|(id, values)| host.fail(id, COMPUTE, 1, &values));
    let line = |it: Diagnostic| format!("{}: {}; {}\n", it.code, it.message, it.notes.join("; "));
    insta::assert_snapshot!(String::from_iter(host.0.read(&host.1).unwrap().into_iter().map(line)));
}

#[test]
fn the_buffer_has_the_heaps_and_the_sorted_allocations() {
    let mut host = Host::new(Vec::new());
    assert_eq!(host.words(header::ALLOCATION_COUNT, 3), [2, u32::MAX, u32::MAX]);
    host.0.set_heap_sizes(100, 4);
    host.0.free(0x1000).unwrap();
    host.0.write(&mut host.1).unwrap();
    assert_eq!(host.words(header::ALLOCATION_COUNT, 3), [2, 100, 4]);
    let entries =
        [[0x1000, 0, 64, 0, allocation::FREED, 0], [0x1040, 0, 32, 0, allocation::LIVE, 0]];
    assert_eq!(host.words(allocation::TABLE, 12), entries.concat());
}

#[test]
fn misuse_is_an_error() {
    let Host(mut monitor, mut buffer) = Host::new(Vec::new());
    let mut later = reflection(Vec::new());
    later["checks"]["buffer_version"] = 2.into();
    let mut scribbled = buffer.clone();
    scribbled[1000] = 1;
    let errors = [
        monitor.allocate(0x1010, 4, "inner").err(),
        monitor.allocate(0, 4, "").err(),
        monitor.allocate(8, 0, "").err(),
        monitor.allocate(u64::MAX, 2, "").err(),
        monitor.free(0x1001).err(),
        monitor.write(&mut buffer[1..]).err(),
        monitor.free(0x1000).and(monitor.free(0x1000)).err(),
        monitor.read(&buffer[..100]).err(),
        monitor.read(&vec![0; buffer.len()]).err(),
        monitor.read(&scribbled).err(),
        monitor.add_json("{}").err(),
        monitor.add_json(&later.to_string()).err(),
    ];
    insta::assert_snapshot!(errors.map(|error| error.unwrap().to_string()).join("\n"));
    assert_eq!(monitor.add_json(r#"{"entry_points": []}"#).unwrap(), None);
}

#[test]
fn no_damage_to_the_buffer_or_the_sites_causes_a_panic() {
    let (mut errors, mut reports) = (0, 0);
    for seed in 0..1000 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let text = |rng: &mut fastrand::Rng| {
            let pieces =
                ["%", "%", "v", "9", "0", ".", "-", "#", "l", "x", "g", "e", "d", "é", "\n", "\t"];
            String::from_iter((0..rng.usize(..24)).map(|_| rng.choice(pieces).unwrap()))
        };
        let number = |rng: &mut fastrand::Rng| {
            let numbers = [0, 1, 2, u32::MAX, 0x7ff0_0000, rng.u32(..30), rng.u32(..)];
            rng.choice(numbers).unwrap()
        };
        let sites = (1..=4).zip(["assert", "address", "bounds", "address"]).map(|(id, kind)| {
            let types = ["int32", "int64", "uint64", "float32", "float64", "bool", "int8"];
            let types = Vec::from_iter((0..rng.usize(..30)).map(|_| rng.choice(types).unwrap()));
            let mut site = site(id, kind, &text(rng), &types);
            site["place"]["text"] = text(rng).into();
            for field in ["line", "column", "end_column"] {
                site["place"][field] = number(rng).into();
            }
            site
        });
        let mut host = Host::new(sites.collect());
        for id in 1..=4 {
            let values = [(); record::VALUE_WORDS as usize].map(|()| number(rng));
            host.fail(id, number(rng), 1, &values);
        }
        for _ in 0..rng.usize(..4) {
            host.put(rng.u32(..record::START + 6 * record::WORDS), &[number(rng)]);
        }
        let is_cut = seed % 8 == 0;
        host.1.truncate(if is_cut {
            rng.usize(..4 * allocation::TABLE as usize)
        } else {
            usize::MAX
        });
        match host.0.read(&host.1) {
            Err(_) => errors += 1,
            Ok(failures) => {
                assert!(!is_cut, "seed {seed}");
                reports += failures.iter().filter(|it| it.to_string().contains("a.hlsl")).count();
            }
        }
    }
    assert!(errors > 200 && reports > 1000, "{errors} errors and {reports} reports");
}
