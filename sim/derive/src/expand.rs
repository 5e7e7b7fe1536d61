//! Writes the `State` impl. Inside it, `__sim` names the `sim` crate, however the user reaches it.
//!
//! Only what runs on every tick is inlined. The rest would be much of a game's build time.

use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, parse_quote};

use crate::model::{Field, Model, Variant};

pub fn state_impl(input: &DeriveInput, model: &Model) -> TokenStream {
    let mut generics = input.generics.clone();
    for parameter in generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(__sim::State));
    }
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let name = &input.ident;
    let sim = sim_path();
    let items = [
        size(model),
        encode(model),
        decode(model),
        decode_in_place(model),
        inspect(model),
        edit(model),
        obey(model),
    ];
    quote! {
        const _: () = {
            use #sim as __sim;
            #[automatically_derived]
            impl #impl_generics __sim::State for #name #type_generics #where_clause {
                #(#items)*
            }
        };
    }
}

fn sim_path() -> TokenStream {
    let find = |package: &str| {
        crate_name(package).ok().map(|found| match found {
            // Both crates can name themselves, so this also serves their tests and examples.
            FoundCrate::Itself => format_ident!("{}", package.replace('-', "_")),
            FoundCrate::Name(name) => format_ident!("{name}"),
        })
    };
    match (find("dacapo"), find("dacapo-sim")) {
        (_, Some(sim)) => quote!(::#sim),
        (Some(root), None) => quote!(::#root::sim),
        (None, None) => quote!(::dacapo::sim),
    }
}

/// `<Type as State>`, placed so that a missing impl is reported at the field.
fn as_state(field: &Field) -> TokenStream {
    let ty = &field.ty;
    quote_spanned!(ty.span()=> <#ty as __sim::State>)
}

/// A `match self` with one arm for each variant.
fn match_self(model: &Model, arm: impl Fn(u8, &Variant) -> TokenStream) -> TokenStream {
    let arms = (0..=u8::MAX).zip(&model.variants).map(|(tag, variant)| {
        let pattern = variant.pattern();
        let body = arm(tag, variant);
        quote!(#pattern => { #body })
    });
    quote!(match self { #(#arms)* })
}

fn size(model: &Model) -> TokenStream {
    let fields = || model.variants.iter().flat_map(|variant| &variant.fields);
    let size = if model.is_enum && !model.has_fields() {
        quote!(::core::option::Option::Some(1))
    } else if model.is_enum || fields().any(|field| field.since.is_some()) {
        quote!(::core::option::Option::None)
    } else {
        let types = fields().map(as_state);
        quote!(__sim::state::total_size(&[#(#types::SIZE),*]))
    };
    quote!(const SIZE: ::core::option::Option<usize> = #size;)
}

fn encode(model: &Model) -> TokenStream {
    let body = match_self(model, |tag, variant| {
        let tag = model.is_enum.then(|| quote!(__sim::State::encode(&#tag, out);));
        let fields = variant.fields.iter().map(|field| {
            let ty = as_state(field);
            let binding = &field.binding;
            let encode = quote!(#ty::encode(#binding, out););
            match field.since {
                Some(since) => quote!(if __sim::state::Sink::rules(out) >= #since { #encode }),
                None => encode,
            }
        });
        quote!(#tag #(#fields)*)
    });
    let body =
        if model.is_enum { body } else { quote!(__sim::state::in_one_piece!(out, { #body });) };
    quote! {
        #[inline]
        fn encode(&self, out: &mut impl __sim::state::Sink) { #body }
    }
}

fn decode(model: &Model) -> TokenStream {
    let value = if model.is_enum {
        let arms = (0..=u8::MAX).zip(&model.variants).map(|(tag, variant)| {
            let guard = variant.since.map(|since| quote!(if from.rules() >= #since));
            let value = decode_variant(variant);
            quote!(#tag #guard => #value,)
        });
        quote! {
            match <u8 as __sim::State>::decode(from)? {
                #(#arms)*
                _ => return ::core::result::Result::Err(from.invalid("an unknown variant")),
            }
        }
    } else {
        decode_variant(&model.variants[0])
    };
    let check =
        model.check.as_ref().map(|check| quote!(#check(&value).map_err(|why| from.invalid(why))?;));
    // With no fields, a restore calls this too.
    let inline = if model.has_fields() { quote!(#[inline(never)]) } else { quote!(#[inline]) };
    quote! {
        #inline
        fn decode(
            from: &mut __sim::state::Decoder<'_>,
        ) -> ::core::result::Result<Self, __sim::state::DecodeError> {
            let value = #value;
            #check
            ::core::result::Result::Ok(value)
        }
    }
}

fn decode_variant(variant: &Variant) -> TokenStream {
    let fields = variant.fields.iter().map(|field| {
        let member = &field.member;
        let ty = as_state(field);
        let default = default_of(field);
        match field.since {
            Some(since) => quote! {
                #member: if from.rules() >= #since { #ty::decode(from)? } else { #default }
            },
            None => quote!(#member: #ty::decode(from)?),
        }
    });
    let path = &variant.path;
    quote!(#path { #(#fields),* })
}

/// What a field is under the rules from before it was added.
fn default_of(field: &Field) -> TokenStream {
    field.default.as_ref().map_or(quote!(::core::default::Default::default()), |it| quote!(#it))
}

fn decode_in_place(model: &Model) -> TokenStream {
    // With no fields there is no memory to keep, and the trait's own method does as well.
    if !model.has_fields() {
        return TokenStream::new();
    }
    let arms = (0..=u8::MAX).zip(&model.variants).map(|(tag, variant)| {
        let pattern = variant.pattern();
        let guard = model.is_enum.then(|| quote!(if from.take_tag(#tag)));
        let fields = variant.fields.iter().map(|field| {
            let ty = as_state(field);
            let binding = &field.binding;
            let read = quote!(#ty::decode_in_place(#binding, from)?;);
            let default = default_of(field);
            match field.since {
                Some(since) => {
                    quote!(if from.rules() >= #since { #read } else { *#binding = #default; })
                }
                None => read,
            }
        });
        quote!(#pattern #guard => { #(#fields)* })
    });
    let another = model.is_enum.then(|| quote!(_ => *self = __sim::State::decode(from)?,));
    quote! {
        #[inline]
        fn decode_in_place(
            &mut self,
            from: &mut __sim::state::Decoder<'_>,
        ) -> ::core::result::Result<(), __sim::state::DecodeError> {
            match self { #(#arms)* #another }
            ::core::result::Result::Ok(())
        }
    }
}

fn inspect(model: &Model) -> TokenStream {
    let body = match_self(model, |_, variant| {
        let fields = variant.fields.iter().map(|field| {
            let name = &field.name;
            let ty = as_state(field);
            let binding = &field.binding;
            quote!(.with_field(#name, #ty::inspect_within(#binding, room)))
        });
        let count = variant.fields.len();
        let label = if model.is_enum { variant.name.as_str() } else { "" };
        quote!(__sim::state::Tree::with_room_for(#label, #count) #(#fields)*)
    });
    quote! {
        fn inspect(&self) -> __sim::state::Tree {
            __sim::State::inspect_within(self, &mut __sim::state::Room::unlimited())
        }

        #[inline(never)]
        fn inspect_within(&self, room: &mut __sim::state::Room) -> __sim::state::Tree { #body }
    }
}

fn edit(model: &Model) -> TokenStream {
    // A variant with no fields can be set by its name.
    let plain = model.variants.iter().filter(|variant| model.is_enum && variant.fields.is_empty());
    let by_name = plain.map(|Variant { name, path, .. }| {
        quote! {
            if path.is_empty() && value == #name {
                *self = #path {};
                return ::core::result::Result::Ok(());
            }
        }
    });
    let by_field = match_self(model, |_, variant| {
        let fields = variant.fields.iter().map(|field| {
            let name = &field.name;
            let ty = as_state(field);
            let binding = &field.binding;
            quote!(if let [#name, rest @ ..] = path { return #ty::edit(#binding, rest, value); })
        });
        quote!(#(#fields)*)
    });
    quote! {
        #[cold]
        #[inline(never)]
        fn edit(
            &mut self,
            path: &[&str],
            value: &str,
        ) -> ::core::result::Result<(), __sim::state::EditError> {
            #(#by_name)*
            #by_field
            ::core::result::Result::Err(__sim::state::EditError::at(path, value))
        }
    }
}

fn obey(model: &Model) -> TokenStream {
    let body = match_self(model, |_, variant| {
        let fields = variant.fields.iter().map(|field| {
            let ty = as_state(field);
            let binding = &field.binding;
            quote!(#ty::obey(#binding, order);)
        });
        quote!(#(#fields)*)
    });
    quote! {
        #[inline]
        fn obey(&mut self, order: __sim::state::Order<'_>) { #body }
    }
}
