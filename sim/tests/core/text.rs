use dacapo_sim::text::{Printable, Text, TextError};

const SAMPLE: &str = "# a comment\nMoon\t300  // another\n\n  sun \"Old Söl\" a#b\n";

fn fields(bytes: &[u8]) -> Result<Vec<Vec<String>>, TextError> {
    let text = Text::decode(bytes);
    let rows = text.rows().map(|mut row| {
        let fields = std::iter::from_fn(move || row.optional_field("a word").transpose());
        fields.map(|field| Ok(field?.text().to_owned())).collect()
    });
    rows.collect()
}

#[test]
fn whatever_editors_save_reads_alike() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let files: [Vec<u8>; 8] = [
        SAMPLE.into(),
        SAMPLE.trim_end().into(),
        SAMPLE.replace('\n', "\r").into(),
        SAMPLE.replace('\t', "\u{a0}").into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(SAMPLE, u16::to_le_bytes),
    ];
    for file in files {
        assert_eq!(fields(&file).unwrap(), [&["Moon", "300"][..], &["sun", "Old Söl", "a#b"]]);
    }
}

#[test]
fn an_error_gives_line_column_and_what_was_expected() {
    let text = Text::decode("\n  mōon 1,5\n".as_bytes());
    let mut row = text.rows().next().unwrap();
    let errors = [
        row.field("a kind").unwrap().keyword(&[("sun", 0), ("star", 1)]).unwrap_err(),
        row.field("a radius").unwrap().number(1..=9).unwrap_err(),
        row.field("a mass").unwrap_err(),
    ];
    let expected = [
        "2:3: expected a kind (sun, star), found `mōon`",
        "2:8: expected a radius from 1 to 9, found `1,5` (numbers have a decimal point, and no commas)",
        "2:11: expected a mass, found the end of the row",
    ];
    assert_eq!(errors.map(|error| error.to_string()), expected);
}

#[test]
fn bytes_that_are_not_text_are_an_error_in_a_field_but_not_in_a_comment() {
    assert_eq!(fields(b"a # caf\xe9").unwrap(), [["a"]]);
    let error = fields(b"a caf\xe9").unwrap_err();
    assert_eq!(error.to_string(), "1:3: this is not text: save the file as UTF-8");
}

#[test]
fn text_is_shown_without_control_characters() {
    assert_eq!(Printable("é\x1b[2J\u{9b}\u{202e}\n").to_string(), r"é\u{1b}[2J\u{9b}\u{202e}\n");
}

#[test]
fn a_field_that_a_comment_has_swallowed_is_said_to_be_one() {
    let text = Text::decode(b"row #####");
    let mut row = text.rows().next().unwrap();
    row.field("a keyword").unwrap();
    assert_eq!(row.field("tiles").unwrap_err().to_string(), "1:4: expected tiles, found a comment");
}
