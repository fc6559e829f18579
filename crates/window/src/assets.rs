//! The fonts and the shader. They are built into the program, so that it plays from any folder.

use crate::failure::Failure;
use crate::screen_state::Screen;
use bevy::asset::io::Reader;
use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use bevy_asset_loader::prelude::*;
use shiftboss_assets::fonts;
use shiftboss_files::Fault;
use std::path::Path;

pub fn embed(app: &mut App) {
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    let files = [
        ("fonts/Lato-Regular.ttf", fonts::LATO_REGULAR),
        ("fonts/Lato-Bold.ttf", fonts::LATO_BOLD),
        ("fonts/Vollkorn-SemiBold.ttf", fonts::VOLLKORN_SEMI_BOLD),
        ("shaders/paint.wgsl", include_bytes!("../shaders/paint.wgsl")),
    ];
    for (path, contents) in files {
        registry.insert_asset(path.into(), Path::new(path), contents);
    }
}

pub fn plugin(app: &mut App) {
    let loading = LoadingState::new(Screen::Loading)
        .continue_to_state(Screen::Loaded)
        .on_failure_continue_to_state(Screen::Failed)
        .load_collection::<Artwork>();
    app.init_asset::<Typeface>()
        .register_asset_loader(TypefaceLoader)
        .add_loading_state(loading)
        .add_systems(OnEnter(Screen::Failed), give_up);
}

#[derive(AssetCollection, Resource)]
pub struct Artwork {
    #[asset(path = "embedded://fonts/Lato-Regular.ttf")]
    pub text: Handle<Typeface>,
    #[asset(path = "embedded://fonts/Lato-Bold.ttf")]
    pub bold: Handle<Typeface>,
    #[asset(path = "embedded://fonts/Vollkorn-SemiBold.ttf")]
    pub display: Handle<Typeface>,
    #[asset(path = "embedded://shaders/paint.wgsl")]
    _paint: Handle<Shader>,
}

impl Artwork {
    /// The font files for text, bold text and headings.
    pub fn fonts<'a>(&self, typefaces: &'a Assets<Typeface>) -> [&'a [u8]; 3] {
        let file = |handle| &typefaces.get(handle).expect("the loading state has waited for it").0[..];
        [&self.text, &self.bold, &self.display].map(file)
    }
}

/// A font file, which egui reads for itself.
#[derive(Asset, TypePath)]
pub struct Typeface(pub Vec<u8>);

#[derive(TypePath)]
struct TypefaceLoader;

impl AssetLoader for TypefaceLoader {
    type Asset = Typeface;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> std::io::Result<Typeface> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(Typeface(bytes))
    }

    fn extensions(&self) -> &[&str] {
        &["ttf"]
    }
}

fn give_up(failure: Res<Failure>, mut exit: MessageWriter<AppExit>) {
    failure.stop(Fault::new("a built-in font or shader cannot be loaded").remedy("Build Shiftboss again."), &mut exit);
}
