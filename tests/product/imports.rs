//! No circle of imports crosses a folder of `sim` or `physics`, and none joins the files of a game.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemUse, UseTree};
use walkdir::WalkDir;

use crate::sandbox::{Sandbox, checkout};

/// A module's path below the crate's root.
type Module = Vec<String>;
type Graph = BTreeMap<Module, BTreeSet<Module>>;

/// Every path that a file imports or spells out.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn add_tree(&mut self, mut path: Vec<String>, tree: &UseTree) {
        match tree {
            UseTree::Path(part) => {
                path.push(part.ident.to_string());
                self.add_tree(path, &part.tree);
            }
            UseTree::Group(group) => {
                group.items.iter().for_each(|it| self.add_tree(path.clone(), it));
            }
            UseTree::Name(syn::UseName { ident })
            | UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.0.push([path, vec![ident.to_string()]].concat());
            }
            UseTree::Glob(_) => self.0.push(path),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_tree(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.0.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    /// An inline module holds a file's tests.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

/// For each module of the crate in a folder, the modules that it names.
fn imports(folder: &Path) -> Graph {
    let mut paths_of = BTreeMap::new();
    let files = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    for file in files.filter(|file| file.extension().is_some_and(|it| it == "rs")) {
        let name = file.strip_prefix(folder).unwrap().with_extension("");
        let mut module: Module = name.iter().map(|part| part.display().to_string()).collect();
        module.pop_if(|last| last == "mod" || last == "lib");
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(&std::fs::read_to_string(&file).unwrap()).unwrap());
        paths_of.insert(module, paths.0);
    }
    let resolve = |from: &Module, path: &[String]| {
        let ups = path.iter().take_while(|part| *part == "super").count();
        let whole = match &*path[0] {
            "crate" => path[1..].to_vec(),
            _ => [&from[..from.len() - ups], &path[ups..]].concat(),
        };
        let mut prefixes = (0..=whole.len()).rev().map(|length| whole[..length].to_vec());
        prefixes.find(|prefix| paths_of.contains_key(prefix)).filter(|found| found != from)
    };
    let named = |(module, paths): (&Module, &Vec<Vec<String>>)| {
        (module.clone(), paths.iter().filter_map(|path| resolve(module, path)).collect())
    };
    paths_of.iter().map(named).collect()
}

/// The same graph between the crate's root and its top-level modules.
fn between_folders(graph: &Graph) -> Graph {
    let top = |module: &Module| module.iter().take(1).cloned().collect::<Module>();
    let mut folders = Graph::new();
    for (from, named) in graph {
        let others = named.iter().map(top).filter(|to| *to != top(from));
        folders.entry(top(from)).or_default().extend(others);
    }
    folders
}

/// The modules from which a chain of imports leads back to themselves.
fn in_circles(graph: &Graph) -> Vec<String> {
    let is_in_circle = |start: &&Module| {
        let mut reached = BTreeSet::new();
        let mut next: Vec<_> = graph[*start].iter().collect();
        while let Some(module) = next.pop() {
            if reached.insert(module) {
                next.extend(&graph[module]);
            }
        }
        reached.contains(start)
    };
    graph.keys().filter(is_in_circle).map(|module| module.join("::")).collect()
}

#[test]
fn no_circle_crosses_a_folder_of_sim_or_physics() {
    assert_eq!(in_circles(&between_folders(&imports(&checkout("physics/src")))), [""; 0]);
    assert_eq!(in_circles(&between_folders(&imports(&checkout("sim/src")))), [""; 0]);
}

#[test]
fn no_circle_joins_the_files_of_a_game() {
    for game in ["airspace", "fountain", "orbit", "pulse", "tanks", "tumble"] {
        assert_eq!(
            in_circles(&imports(&checkout(&format!("games/{game}/src")))),
            [""; 0],
            "{game}"
        );
    }
}

#[test]
fn a_planted_circle_is_found_even_through_the_root() {
    let sandbox = Sandbox::new();
    sandbox.write("lib.rs", "pub use a::A;");
    sandbox.write("a/mod.rs", "fn f() { inner::g() }");
    sandbox.write("a/inner.rs", "use crate::{b::B, c};");
    sandbox.write("b.rs", "use super::A;");
    sandbox.write("c.rs", "use std::fmt;");
    let graph = imports(&sandbox.path(""));
    assert_eq!(in_circles(&graph), ["", "a", "a::inner", "b"]);
    assert_eq!(in_circles(&between_folders(&graph)), ["", "a", "b"]);
}
