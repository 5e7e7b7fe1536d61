//! `State` for integers, `bool`, text, `Option` and tuples.

use alloc::borrow::ToOwned;
use alloc::string::String;

use super::{
    DecodeError, Decoder, EditError, Order, Room, Sink, State, Tree, inspect_whole, leaf,
    total_size,
};

macro_rules! integers {
    ($($int:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl State for $int {
            const SIZE: Option<usize> = Some(size_of::<$int>());

            #[inline]
            fn encode(&self, out: &mut impl Sink) {
                out.put(&self.to_le_bytes());
            }

            #[inline]
            fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
                from.array().map(Self::from_le_bytes)
            }

            leaf!();
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 i8 i16 i32 i64 i128);

impl State for bool {
    const SIZE: Option<usize> = Some(1);

    #[inline]
    fn encode(&self, out: &mut impl Sink) {
        u8::from(*self).encode(out);
    }

    #[inline]
    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        match u8::decode(from)? {
            0 => Ok(false),
            1 => Ok(true),
            _ => Err(from.invalid("a flag that is neither 0 nor 1")),
        }
    }

    leaf!();
}

impl State for char {
    const SIZE: Option<usize> = Some(4);

    #[inline]
    fn encode(&self, out: &mut impl Sink) {
        u32::from(*self).encode(out);
    }

    #[inline]
    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Self::from_u32(u32::decode(from)?).ok_or_else(|| from.invalid("an unknown character"))
    }

    leaf!();
}

impl State for String {
    fn encode(&self, out: &mut impl Sink) {
        out.put_count(self.len());
        out.put(self.as_bytes());
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        decode_str(from).map(Self::from)
    }

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        decode_str(from).map(|text| text.clone_into(self))
    }

    fn inspect(&self) -> Tree {
        Tree::leaf(&format_args!("{self:?}"))
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        if !path.is_empty() {
            return Err(EditError::at(path, value));
        }
        value.clone_into(self);
        Ok(())
    }
}

fn decode_str<'a>(from: &mut Decoder<'a>) -> Result<&'a str, DecodeError> {
    let len = u32::decode(from)? as usize;
    str::from_utf8(from.take(len)?).map_err(|_| from.invalid("text that is not UTF-8"))
}

impl<T: State> State for Option<T> {
    #[inline]
    fn encode(&self, out: &mut impl Sink) {
        self.is_some().encode(out);
        if let Some(value) = self {
            value.encode(out);
        }
    }

    #[inline]
    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        bool::decode(from)?.then(|| T::decode(from)).transpose()
    }

    #[inline]
    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        match self {
            Some(value) if from.take_tag(1) => value.decode_in_place(from),
            _ => Self::decode(from).map(|value| *self = value),
        }
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        self.as_ref().map_or_else(|| Tree::leaf(&"None"), |inner| inner.inspect_within(room))
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        match self {
            _ if path.is_empty() && value == "None" => *self = None,
            Some(inner) => inner.edit(path, value)?,
            None => return Err(EditError::at(path, value)),
        }
        Ok(())
    }

    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        if let Some(value) = self {
            value.obey(order);
        }
    }
}

macro_rules! tuple {
    ($($index:tt $item:ident)*) => {
        #[diagnostic::do_not_recommend]
        #[allow(unused_variables, reason = "the empty tuple uses none of them")]
        impl<$($item: State),*> State for ($($item,)*) {
            const SIZE: Option<usize> = total_size(&[$($item::SIZE),*]);

            #[inline]
            fn encode(&self, out: &mut impl Sink) {
                super::in_one_piece!(out, { $(self.$index.encode(out);)* });
            }

            #[inline]
            fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
                Ok(($($item::decode(from)?,)*))
            }

            #[inline]
            fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
                $(self.$index.decode_in_place(from)?;)*
                Ok(())
            }

            inspect_whole!();

            #[allow(unused_variables, reason = "`()` has no parts")]
            fn inspect_within(&self, room: &mut Room) -> Tree {
                Tree::record("", [$((stringify!($index), self.$index.inspect_within(room))),*])
            }

            fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
                $(if let [stringify!($index), rest @ ..] = path {
                    return self.$index.edit(rest, value);
                })*
                Err(EditError::at(path, value))
            }

            #[inline]
            fn obey(&mut self, order: Order<'_>) {
                $(self.$index.obey(order);)*
            }
        }
    };
}
tuple!();
tuple!(0 A 1 B);
tuple!(0 A 1 B 2 C);
tuple!(0 A 1 B 2 C 3 D);
