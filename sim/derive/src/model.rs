//! Reads a type's declaration. A struct is treated as an enum with one variant and no tag.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{
    Attribute, Data, DeriveInput, Error, Expr, Fields, Ident, LitInt, Member, Result, Token, Type,
};

/// An enum's tag is one byte.
const VARIANTS_MAX: usize = 256;

pub struct Model {
    pub is_enum: bool,
    pub variants: Vec<Variant>,
    /// The function named by `#[state(check = path)]`.
    pub check: Option<syn::Path>,
}

pub struct Variant {
    /// `Self` or `Self::Name`.
    pub path: TokenStream,
    pub name: String,
    pub since: Option<u16>,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub member: Member,
    pub name: String,
    pub binding: Ident,
    pub ty: Type,
    pub since: Option<u16>,
    /// Its value under rules older than `since`, if that is not its type's default.
    pub default: Option<Expr>,
}

impl Model {
    pub fn has_fields(&self) -> bool {
        self.variants.iter().any(|variant| !variant.fields.is_empty())
    }

    pub fn read(input: &DeriveInput) -> Result<Self> {
        let variants = match &input.data {
            Data::Struct(data) => vec![Variant {
                path: quote!(Self),
                name: input.ident.unraw().to_string(),
                since: None,
                fields: read_fields(&data.fields)?,
            }],
            Data::Enum(data) if (1..=VARIANTS_MAX).contains(&data.variants.len()) => {
                data.variants.iter().map(read_variant).collect::<Result<_>>()?
            }
            Data::Enum(_) => {
                return Err(Error::new_spanned(&input.ident, "state needs 1 to 256 variants"));
            }
            Data::Union(_) => {
                return Err(Error::new_spanned(
                    &input.ident,
                    "a union cannot be state: use an enum",
                ));
            }
        };
        let is_enum = matches!(input.data, Data::Enum(_));
        Ok(Self { is_enum, variants, check: read_check(&input.attrs)? })
    }
}

impl Variant {
    /// A pattern that binds every field.
    pub fn pattern(&self) -> TokenStream {
        let path = &self.path;
        let members = self.fields.iter().map(|field| &field.member);
        let bindings = self.fields.iter().map(|field| &field.binding);
        quote!(#path { #(#members: #bindings),* })
    }
}

fn read_variant(variant: &syn::Variant) -> Result<Variant> {
    let ident = &variant.ident;
    Ok(Variant {
        path: quote!(Self::#ident),
        name: ident.unraw().to_string(),
        since: read_history(&variant.attrs)?.0,
        fields: read_fields(&variant.fields)?,
    })
}

fn read_fields(fields: &Fields) -> Result<Vec<Field>> {
    let read = |(index, (field, member)): (usize, (&syn::Field, Member))| {
        let (since, default) = read_history(&field.attrs)?;
        Ok(Field {
            member,
            name: field.ident.as_ref().map_or(index.to_string(), |name| name.unraw().to_string()),
            binding: format_ident!("__field{index}"),
            ty: field.ty.clone(),
            since,
            default,
        })
    };
    fields.iter().zip(fields.members()).enumerate().map(read).collect()
}

/// `since` and `default`.
fn read_history(attributes: &[Attribute]) -> Result<(Option<u16>, Option<Expr>)> {
    let mut since = None;
    let mut default = None;
    for attribute in ours(attributes) {
        attribute.parse_nested_meta(|meta| {
            if meta.path.is_ident("since") {
                since = Some(meta.value()?.parse::<LitInt>()?.base10_parse()?);
            } else if meta.path.is_ident("default") && meta.input.peek(Token![=]) {
                default = Some(meta.value()?.parse()?);
            } else {
                return Err(meta.error("expected `since = N`; no field of state can be skipped"));
            }
            Ok(())
        })?;
    }
    Ok((since, default))
}

fn read_check(attributes: &[Attribute]) -> Result<Option<syn::Path>> {
    let mut check = None;
    for attribute in ours(attributes) {
        attribute.parse_nested_meta(|meta| {
            if !meta.path.is_ident("check") {
                return Err(meta.error("expected `check = path::to::function`"));
            }
            check = Some(meta.value()?.parse()?);
            Ok(())
        })?;
    }
    Ok(check)
}

fn ours(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("state"))
}
