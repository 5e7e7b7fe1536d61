//! `#[derive(State)]`. Use it through `dacapo` or `dacapo-sim`, where it is documented.

mod expand;
mod model;

use proc_macro::TokenStream;

/// Implements `State` for a struct or an enum whose fields are all `State`.
#[proc_macro_derive(State, attributes(state))]
pub fn derive_state(input: TokenStream) -> TokenStream {
    let input = syn::parse_macro_input!(input as syn::DeriveInput);
    match model::Model::read(&input) {
        Ok(model) => expand::state_impl(&input, &model),
        Err(error) => error.to_compile_error(),
    }
    .into()
}
