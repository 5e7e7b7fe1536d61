//! Finds the game in the working folder, and compiles it to WebAssembly.

use std::env;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_metadata::{Message, MetadataCommand, Package};

const TARGET: &str = "wasm32-unknown-unknown";
/// A page must download soon and draw quickly. So what runs on every frame is built for speed, as are the
/// game's own crates, and all other dependencies for size.
const SETTINGS: &[&str] = &[
    "profile.web.inherits = 'release'",
    "profile.web.lto = 'fat'",
    "profile.web.codegen-units = 1",
    "profile.web.strip = 'debuginfo'",
    "profile.web.package.'*'.opt-level = 's'",
    "profile.web.package.dacapo-shell.opt-level = 'z'",
    "profile.web.package.dacapo-net.opt-level = 'z'",
    "profile.web.package.dacapo-rooms.opt-level = 'z'",
    "profile.web.package.dacapo-sim.opt-level = 3",
    "profile.web.package.dacapo-media.opt-level = 3",
    "profile.web.package.dacapo-frontend-web.opt-level = 3",
    "target.wasm32-unknown-unknown.rustflags = ['-Ctarget-feature=+simd128', '--cfg=dacapo_page']",
];

/// Which of a package's programs is the game.
#[derive(clap::Args)]
pub struct Choice {
    /// The program to build, if the package has several.
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// An example to build, in place of a program.
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    /// Features to turn on, with commas between.
    #[arg(long, value_name = "NAMES")]
    features: Option<String>,
}

pub struct Game {
    pub name: String,
    pub target_folder: PathBuf,
    /// The script and the styles of the very engine that the game is built on.
    pub page_folder: PathBuf,
    pub bindgen_version: String,
    /// What tells Cargo to build it.
    arguments: Vec<String>,
}

impl Game {
    pub fn find(choice: &Choice) -> Result<Self, String> {
        check_target()?;
        let features: Vec<_> =
            choice.features.iter().map(|it| format!("--features={it}")).collect();
        let options = [&features[..], &[format!("--filter-platform={TARGET}")]].concat();
        let metadata = MetadataCommand::new().other_options(options).exec();
        let metadata = metadata.map_err(|cause| {
            format!("this is no game's folder: {}", cause.to_string().trim_end())
        })?;
        let package = metadata
            .root_package()
            .ok_or("this is a workspace; go into the folder of the game's package")?;
        let dependency = |name: &str| {
            let found = metadata.packages.iter().find(|it| it.name == name);
            found.ok_or_else(|| {
                format!("`{}` does not depend on a `dacapo` that has a web frontend", package.name)
            })
        };
        let (flag, name) = match choice {
            Choice { example: Some(name), .. } => ("--example", name.clone()),
            Choice { bin: Some(name), .. } => ("--bin", name.clone()),
            _ => ("--bin", only_program(package)?),
        };
        let which = [format!("--package={}", package.id), format!("{flag}={name}")];
        Ok(Self {
            name,
            target_folder: metadata.target_directory.clone().into(),
            page_folder: dependency("dacapo-frontend-web")?
                .manifest_path
                .with_file_name("page")
                .into(),
            bindgen_version: dependency("wasm-bindgen")?.version.to_string(),
            arguments: [&which[..], &features].concat(),
        })
    }

    /// Returns the path of the module. Cargo prints its own progress and errors.
    pub fn build(&self) -> Result<PathBuf, String> {
        let failure = |cause| format!("Cargo cannot be run: {cause}");
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([
            "build",
            "--profile=web",
            "--target",
            TARGET,
            "--message-format=json-render-diagnostics",
        ]);
        cargo.args(SETTINGS.iter().flat_map(|setting| ["--config", setting])).args(&self.arguments);
        let mut cargo = cargo.stdout(Stdio::piped()).spawn().map_err(failure)?;
        let messages =
            Message::parse_stream(BufReader::new(cargo.stdout.take().expect("it is piped")));
        let programs = messages.filter_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
            _ => None,
        });
        let module = programs.last();
        let has_succeeded = cargo.wait().map_err(failure)?.success();
        module
            .filter(|_| has_succeeded)
            .map(Into::into)
            .ok_or_else(|| format!("{} does not build for the web", self.name))
    }
}

fn only_program(package: &Package) -> Result<String, String> {
    let programs = package.targets.iter().filter(|target| target.is_bin());
    let names: Vec<_> = programs.map(|target| target.name.as_str()).collect();
    match (&package.default_run, &names[..]) {
        (Some(name), _) => Ok(name.clone()),
        (None, [name]) => Ok((*name).into()),
        (None, []) => Err(format!(
            "`{}` has no program; give it a `src/main.rs` that calls `dacapo::main`",
            package.name
        )),
        (None, _) => Err(format!("choose one of {} with --bin", names.join(", "))),
    }
}

fn check_target() -> Result<(), String> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let said = rustc.args(["--print", "target-libdir", "--target", TARGET]).output();
    let said = said.map_err(|cause| format!("rustc cannot be run: {cause}"))?;
    let is_installed = Path::new(String::from_utf8_lossy(&said.stdout).trim_end()).is_dir();
    let is_built_from_source = env::var_os("CARGO_UNSTABLE_BUILD_STD").is_some();
    (is_installed || is_built_from_source).then_some(()).ok_or_else(|| {
        format!("Rust's standard library for the web is missing; install it with `rustup target add {TARGET}`")
    })
}
