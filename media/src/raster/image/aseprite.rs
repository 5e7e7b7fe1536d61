//! The pixels of an Aseprite file: each frame flattened, and all of them in rows on one sheet.
//!
//! aseprite-loader decodes and blends. It knows nothing of groups, reference layers, or a cel's own
//! opacity and z-index, so those are worked into the layers that it is given.

use std::panic::catch_unwind;

use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use dacapo_sim::ContentError;
use dacapo_sim::picture::AsepriteOutline;

use super::{Image, ImageError, damaged};

const LAYER_CHUNK: u16 = 0x2004;
/// With the cels and the three kinds of palette, these are the chunks that make pixels.
const NEEDED_CHUNKS: [u16; 5] = [LAYER_CHUNK, 0x2005, 0x2019, 0x0004, 0x0011];
const LAYERS_MAX: usize = 256;
/// In the cels of all frames together. A cel that is linked counts each time.
const CEL_PIXELS_MAX: u64 = 128_000_000;

/// Bits of a layer's flags.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
/// Bits of the file's flags, which say that its layers and its groups have an opacity.
const LAYER_OPACITY: u32 = 1;
const GROUP_OPACITY: u32 = 2;

pub fn outline(bytes: &[u8]) -> Result<AsepriteOutline<'_>, ImageError> {
    AsepriteOutline::read(bytes).map_err(|error| match error {
        ContentError::Whole(cause) => ImageError::Unsupported(cause),
        _ => damaged(),
    })
}

pub fn pixels(bytes: &[u8]) -> Result<Vec<[u8; 4]>, ImageError> {
    let outline = outline(bytes)?;
    let needed = only_what_is_needed(bytes, &outline)?;
    // The decoder panics on many kinds of damage.
    catch_unwind(|| flatten(&needed, &outline)).unwrap_or_else(|_| Err(damaged()))
}

/// The file with no type on its other chunks. User data, above all, can nest without a limit.
fn only_what_is_needed(bytes: &[u8], outline: &AsepriteOutline<'_>) -> Result<Vec<u8>, ImageError> {
    let layers = outline.chunks.iter().filter(|chunk| chunk.kind == LAYER_CHUNK).count();
    if layers > LAYERS_MAX {
        return Err(ImageError::Unsupported(format!(
            "it has {layers} layers, and the limit is {LAYERS_MAX}"
        )));
    }
    let mut needed = bytes[..outline.length].to_vec();
    for chunk in outline.chunks.iter().filter(|chunk| !NEEDED_CHUNKS.contains(&chunk.kind)) {
        needed[chunk.offset - 2..chunk.offset].fill(0);
    }
    Ok(needed)
}

fn flatten(bytes: &[u8], outline: &AsepriteOutline<'_>) -> Result<Vec<[u8; 4]>, ImageError> {
    let mut file = load(bytes)?;
    let opacities = shown_opacities(&file.file.layers, file.file.header.flags);
    let sheet_size = outline.sheet_size();
    let sheet_width = usize::from(sheet_size.width);
    let width = usize::from(outline.size.width);
    let mut sheet = vec![[0; 4]; sheet_width * usize::from(sheet_size.height)];
    let mut frame = vec![[0; 4]; width * usize::from(outline.size.height)];
    let ground = ground_of(&file, &opacities);
    for index in 0..outline.frame_millis.len() {
        apply_cels_of(index, &opacities, &mut file);
        frame.fill(ground);
        let rendered = file.render_frame(index, frame.as_flattened_mut(), &LayerSelection::Visible);
        rendered.map_err(|_| damaged())?;
        let crop = outline.crop(index as u16);
        for (y, row) in (usize::from(crop.y)..).zip(frame.chunks(width)) {
            sheet[y * sheet_width + usize::from(crop.x)..][..width].copy_from_slice(row);
        }
    }
    Ok(sheet)
}

fn load(bytes: &[u8]) -> Result<AsepriteFile<'_>, ImageError> {
    let unsupported = |cause: &str| Err(ImageError::Unsupported(cause.into()));
    let parsed = aseprite_loader::binary::file::parse_file(bytes).map_err(|_| damaged())?;
    if !parsed.layers.iter().all(|it| matches!(it.layer_type, LayerType::Normal | LayerType::Group))
    {
        return unsupported("it has a tilemap layer, which must be converted to a plain layer");
    }
    let file = AsepriteFile::load(bytes).map_err(|_| damaged())?;
    let sizes = || file.frames.iter().flat_map(|frame| &frame.cels).map(|cel| cel.size);
    if sizes().any(|(width, height)| usize::from(width.max(height)) > Image::SIDE_MAX) {
        return unsupported("a cel passes the limit of 4096 pixels a side");
    } else if sizes().map(|(a, b)| u64::from(a) * u64::from(b)).sum::<u64>() > CEL_PIXELS_MAX {
        return unsupported("its cels pass the limit of 128 million pixels in all");
    }
    Ok(file)
}

/// Each layer's opacity within its groups. That of one which is not exported is 0.
fn shown_opacities(layers: &[LayerChunk<'_>], file_flags: u32) -> Vec<u8> {
    let mut groups: Vec<u8> = Vec::new();
    let shown = |layer: &LayerChunk<'_>| {
        groups.truncate(layer.child_level.into());
        let is_group = layer.layer_type == LayerType::Group;
        let has_opacity = file_flags & if is_group { GROUP_OPACITY } else { LAYER_OPACITY } != 0;
        let own = match layer.flags.bits() & (VISIBLE | REFERENCE) {
            VISIBLE if has_opacity => layer.opacity,
            VISIBLE => u8::MAX,
            _ => 0,
        };
        let opacity = times(own, groups.last().copied().unwrap_or(u8::MAX));
        groups.extend(is_group.then_some(opacity));
        opacity
    };
    layers.iter().map(shown).collect()
}

/// What is behind all layers. On a background layer, the palette's transparent colour is opaque.
fn ground_of(file: &AsepriteFile<'_>, opacities: &[u8]) -> [u8; 4] {
    let is_background = |(layer, &opacity): (&LayerChunk<'_>, &u8)| {
        layer.flags.bits() & BACKGROUND != 0 && opacity > 0
    };
    match &file.file.palette {
        Some(palette) if file.file.layers.iter().zip(opacities).any(is_background) => {
            let color = palette.colors[usize::from(file.file.header.transparent_index)];
            [color.red, color.green, color.blue, u8::MAX]
        }
        _ => [0; 4],
    }
}

/// Sets the layers' opacities and their order as the cels of one frame ask.
fn apply_cels_of(frame: usize, opacities: &[u8], file: &mut AsepriteFile<'_>) {
    let cels = &file.file.frames[frame].cels;
    for ((layer, cel), &opacity) in file.layers.iter_mut().zip(cels).zip(opacities) {
        layer.opacity = cel.as_ref().map_or(0, |cel| times(cel.opacity, opacity));
        layer.visible = layer.opacity > 0;
    }
    file.frames[frame].cels.sort_by_key(|cel| {
        let z_index = cels[cel.layer_index].as_ref().map_or(0, |it| i32::from(it.z_index));
        (cel.layer_index as i32 + z_index, z_index)
    });
}

fn times(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}
