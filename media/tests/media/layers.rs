//! Aseprite files with several layers, which are written here by the format's description.

use dacapo_media::{Atlas, Canvas, Image, Renderer};
use dacapo_sim::picture::{Aseprite, Size};
use dacapo_sim::{Angle, Picture, vec2};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// A layer of a picture that has one pixel.
#[derive(Clone, Copy)]
struct Layer {
    /// A group has none.
    pixel: Option<[u8; 4]>,
    /// How many groups it is in.
    depth: u16,
    flags: u16,
    opacity: u8,
    cel_opacity: u8,
    z_index: i16,
}

const GROUP: Layer =
    Layer { pixel: None, depth: 0, flags: 1, opacity: 255, cel_opacity: 255, z_index: 0 };
const BELOW: Layer = Layer { pixel: Some(RED), ..GROUP };
const ABOVE: Layer = Layer { pixel: Some(BLUE), ..GROUP };

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// With a length in front that counts itself.
fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
}

fn file(layers: &[Layer]) -> Vec<u8> {
    let mut chunks = Vec::new();
    for layer in layers {
        let is_group = u16::from(layer.pixel.is_none());
        let head = words(&[0x2004, layer.flags, is_group, layer.depth, 0, 0, 0]);
        chunks.push(sized(&[&head, &[layer.opacity, 0, 0, 0], &words(&[1]), b"a"]));
    }
    for (index, layer) in (0..).zip(layers) {
        let Some(pixel) = layer.pixel else { continue };
        let head = words(&[0x2005, index, 0, 0]);
        let order = words(&[0, layer.z_index as u16]);
        chunks.push(sized(&[
            &head,
            &[layer.cel_opacity],
            &order,
            &[0; 5],
            &words(&[1, 1]),
            &pixel,
        ]));
    }
    let count = chunks.len() as u16;
    let frame = sized(&[&words(&[0xf1fa, count, 100, 0, count, 0]), &chunks.concat()]);
    // One frame of one pixel in 32 bits, whose layers and groups have opacities.
    let mut header = words(&[0xa5e0, 1, 1, 1, 32, 3, 0, 100]);
    header.resize(124, 0);
    sized(&[&header, &frame])
}

/// The red and the blue that the layers come to.
fn shown(layers: &[Layer]) -> (u32, u32) {
    let file = file(layers);
    let sprite = &Aseprite::read("a.aseprite", &file).unwrap().sprites()[0];
    let mut picture = Picture::new(Size::new(2, 2));
    picture.sprite(sprite, vec2(1, 1), vec2(1, 1), Angle::ZERO);
    let mut renderer = Renderer::new();
    renderer.set_atlas(Atlas::pack([(sprite, &Image::decode(&file).unwrap())]));
    let mut canvas = Canvas::new(2, 2);
    renderer.render(&picture, &mut canvas);
    let pixel = canvas.pixel(0, 0).unwrap();
    (pixel >> 16, pixel & 0xff)
}

#[test]
fn a_later_layer_covers_an_earlier_unless_its_cel_is_moved_back() {
    assert_eq!(shown(&[BELOW, ABOVE]), (0, 255));
    assert_eq!(shown(&[BELOW, Layer { z_index: -1, ..ABOVE }]), (255, 0));
}

#[test]
fn a_hidden_layer_a_reference_layer_and_a_hidden_groups_layers_are_left_out() {
    let inside = Layer { depth: 1, ..ABOVE };
    assert_eq!(shown(&[BELOW, Layer { flags: 0, ..ABOVE }]), (255, 0));
    assert_eq!(shown(&[BELOW, Layer { flags: 1 | 64, ..ABOVE }]), (255, 0));
    assert_eq!(shown(&[BELOW, GROUP, inside]), (0, 255));
    assert_eq!(shown(&[BELOW, Layer { flags: 0, ..GROUP }, inside]), (255, 0));
    assert_eq!(shown(&[Layer { flags: 0, ..GROUP }, inside, BELOW]), (255, 0));
}

#[test]
fn the_opacities_of_a_cel_its_layer_and_its_group_multiply() {
    let faint = Layer { depth: 1, opacity: 128, cel_opacity: 128, ..ABOVE };
    assert_eq!(shown(&[BELOW, GROUP, faint]), (191, 64));
    assert_eq!(shown(&[BELOW, Layer { opacity: 128, ..GROUP }, faint]), (223, 32));
}
