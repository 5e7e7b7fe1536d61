//! `State` for the types of `math`, which lies below this folder and cannot derive it.

use super::{DecodeError, Decoder, EditError, Sink, State, Tree, leaf, total_size};
use crate::math::{Angle, Circle, Fx, Rect, Rng, Vec2};

impl State for Fx {
    const SIZE: Option<usize> = Some(8);

    #[inline]
    fn encode(&self, out: &mut impl Sink) {
        self.to_bits().encode(out);
    }

    #[inline]
    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        match i64::decode(from)? {
            i64::MIN => Err(from.invalid("a number below the lowest `Fx`")),
            bits => Ok(Self::from_bits(bits)),
        }
    }

    #[inline]
    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        i64::decode(from).map(|bits| *self = Self::from_own_bits(bits))
    }

    leaf!();
}

impl State for Angle {
    const SIZE: Option<usize> = Some(4);

    #[inline]
    fn encode(&self, out: &mut impl Sink) {
        self.to_bits().encode(out);
    }

    #[inline]
    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        u32::decode(from).map(Self::from_bits)
    }

    leaf!();
}

/// What `#[derive(State)]` would write for a struct of numbers.
macro_rules! record {
    ($name:ident { $($field:ident: $kind:ty),* } $(, check = $check:path)?) => {
        impl State for $name {
            const SIZE: Option<usize> = total_size(&[$(<$kind>::SIZE),*]);

            #[inline]
            fn encode(&self, out: &mut impl Sink) {
                super::in_one_piece!(out, { $(self.$field.encode(out);)* });
            }

            #[inline]
            fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
                let value = Self { $($field: <$kind>::decode(from)?),* };
                $($check(&value).map_err(|why| from.invalid(why))?;)?
                Ok(value)
            }

            #[inline]
            fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
                $(self.$field.decode_in_place(from)?;)*
                Ok(())
            }

            fn inspect(&self) -> Tree {
                Tree::record("", [$((stringify!($field), self.$field.inspect())),*])
            }

            fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
                match path {
                    $([stringify!($field), rest @ ..] => self.$field.edit(rest, value),)*
                    _ => Err(EditError::at(path, value)),
                }
            }
        }
    };
}

record!(Vec2 { x: Fx, y: Fx });
record!(Circle { center: Vec2, radius: Fx });
record!(Rect { min: Vec2, max: Vec2 });
record!(Rng { state: u64, increment: u64 }, check = Rng::check);
