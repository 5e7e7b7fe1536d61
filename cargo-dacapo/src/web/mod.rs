//! `cargo dacapo web`: from a game's crate to a static site.

mod build;
mod glue;
mod serve;
mod site;

use std::path::PathBuf;

use build::{Choice, Game};
pub use glue::BINDGEN_VERSION;
use glue::Bindgen;

#[derive(clap::Args)]
pub struct Web {
    /// The site's folder. By default, `site` in Cargo's target folder.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Then shows the site, to this machine only, until it is interrupted.
    #[arg(long)]
    serve: bool,
    /// The port to show it on. With 0, any that is free.
    #[arg(long, value_name = "N", default_value_t = 8080, requires = "serve")]
    port: u16,
    #[command(flatten)]
    choice: Choice,
}

impl Web {
    pub fn run(self) -> Result<(), String> {
        // All that can be refused is refused before the build, which takes minutes.
        let game = Game::find(&self.choice)?;
        let bindgen = Bindgen::of_version(&game.bindgen_version)?;
        let out = self.out.unwrap_or_else(|| game.target_folder.join("site"));
        site::check_folder(&out, &game.page_folder)?;
        let server = self.serve.then(|| serve::listen(self.port)).transpose()?;

        let module = game.build()?;
        let glue_folder = game.target_folder.join("site-glue");
        bindgen.write_glue(&module, &glue_folder)?;
        site::write(&out, &game, &glue_folder)?;
        println!("Made the site of {} in {out:?}.", game.name);
        server.map_or(Ok(()), |server| serve::show(&server, &out))
    }
}
