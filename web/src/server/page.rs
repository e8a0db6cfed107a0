//! The files of the page, which are inside the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use include_dir::{Dir, File, include_dir};
use twofold_drawing::{piece_name, piece_svg};
use twofold_rules::{Color, Piece, Role};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");
/// It only imports the other style sheets.
const ALL_STYLES: &str = "styles.css";

pub async fn serve(address: Uri) -> Response {
    let path = address.path();
    let name = match path.splitn(3, '/').nth(2) {
        // The page's own addresses are relative to the token's folder.
        None => return Redirect::temporary(&format!("{path}/")).into_response(),
        Some("") => "index.html",
        Some(name) => name,
    };
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    if name == ALL_STYLES {
        return ([(header::CONTENT_TYPE, media_type)], joined_styles()).into_response();
    }
    match PAGE.get_file(name).map(File::contents).or_else(|| piece(name)) {
        Some(contents) => ([(header::CONTENT_TYPE, media_type)], contents).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such page.\n").into_response(),
    }
}

/// The imported sheets themselves, since each request delays the first frame by some milliseconds.
fn joined_styles() -> String {
    let text = |path: &str| PAGE.get_file(path).and_then(File::contents_utf8).unwrap_or_default();
    let names = text(ALL_STYLES).lines().filter_map(|line| line.split('"').nth(1));
    names.map(text).collect()
}

/// The pieces are those of the diagrams.
fn piece(path: &str) -> Option<&'static [u8]> {
    let name = path.strip_prefix("pieces/")?.strip_suffix(".svg")?;
    let mut all =
        Role::ALL.into_iter().flat_map(|role| Color::ALL.map(|color| Piece::new(color, role)));
    all.find(|&piece| piece_name(piece) == name).map(|piece| piece_svg(piece).as_bytes())
}
