//! HTML escaping.

/// Text made safe for HTML and its attributes. It comes out on one line, because an empty line
/// would end the HTML in a Markdown page. It has no `{{`, which mdBook might take for a directive.
pub fn escape(text: &str) -> String {
    // By bytes and runs, which is several times quicker than by characters when unoptimised.
    let mut html = String::with_capacity(text.len());
    let bytes = text.as_bytes();
    let mut copied = 0;
    let mut at = 0;
    while at < bytes.len() {
        at += 1;
        let entity = match bytes[at - 1] {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'"' => "&quot;",
            b'\n' => "&#10;",
            b'{' if at > 1 && bytes[at - 2] == b'{' => "&#123;",
            _ => continue,
        };
        html.extend([&text[copied..at - 1], entity]);
        copied = at;
    }
    html + &text[copied..]
}
