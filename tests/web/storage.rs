use serde_json::{Value, json};

use crate::{Folder, Server, Tab};

fn write(tab: &mut Tab, over: &Value, text: &str) -> Value {
    tab.request("store", json!({ "type": "write", "over": over, "text": text }))["done"].clone()
}

#[test]
fn a_name_from_the_page_is_never_a_path() {
    let folder = Folder::with("outside.pgn", "1. e4 *");
    let server = Server::start(&folder, 0);
    let mut tab = server.tab();
    let revision = write(&mut tab, &Value::Null, "1. e4 *")["revision"].clone();
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path("outside.pgn"), folder.path("data/games/link.pgn"))
        .unwrap();
    let absolute = folder.path("outside.pgn").display().to_string();
    for name in ["../../outside.pgn", "..\\..\\outside.pgn", "../web-token", "link.pgn", &absolute]
    {
        for action in ["read", "delete"] {
            let reply = tab.request("store", json!({ "type": action, "name": name }));
            assert!(reply["error"].as_str().unwrap().starts_with("there is no game"), "{name}");
        }
        let written = write(&mut tab, &json!({ "name": name, "revision": revision }), "*");
        assert!(written["name"].as_str().unwrap().starts_with("game-"));
    }
    assert_eq!((folder.read("outside.pgn").as_str(), folder.files()), ("1. e4 *", 2));
}

#[test]
fn a_game_that_has_changed_is_not_replaced() {
    let folder = Folder::new();
    let server = Server::start(&folder, 0);
    let (mut first, mut second) = (server.tab(), server.tab());
    let shared = write(&mut first, &Value::Null, "1. e4 *");
    assert_eq!(write(&mut first, &shared, "1. e4 e5 *")["name"], "game-1.pgn");
    assert_eq!(write(&mut second, &shared, "1. e4 c5 *")["name"], "game-2.pgn");
    assert_eq!(folder.read("data/games/game-1.pgn"), "1. e4 e5 *");
    assert_eq!(folder.read("data/games/game-2.pgn"), "1. e4 c5 *");
}

#[test]
#[cfg(unix)]
fn a_game_keeps_its_mode_and_a_read_only_one_goes_on_as_a_copy() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    let server = Server::start(&folder, 0);
    let (mut tab, path) = (server.tab(), folder.path("data/games/game-1.pgn"));
    let stored = write(&mut tab, &Value::Null, "1. e4 *");
    fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
    let stored = write(&mut tab, &stored, "1. e4 e5 *");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    fs::set_permissions(&path, Permissions::from_mode(0o400)).unwrap();
    assert_eq!(write(&mut tab, &stored, "1. e4 e5 2. d4 *")["name"], "game-2.pgn");
    assert_eq!(folder.read("data/games/game-1.pgn"), "1. e4 e5 *");
}

#[test]
fn settings_of_version_1_are_read_and_a_later_file_is_left_alone() {
    let folder = Folder::new();
    let server = Server::start(&folder, 0);
    let mut tab = server.tab();
    let set = || json!({ "type": "set", "key": "engine", "value": { "lines": 2 } });
    let file = r#"{"magic":"twofold-web-settings","version":1,"values":{"terms":{"level":5}}}"#;
    folder.write("data/web-settings.json", file);
    tab.request("store", set());
    let both = json!({ "terms": { "level": 5 }, "engine": { "lines": 2 } });
    assert_eq!(tab.request("store", json!({ "type": "settings" }))["done"], both);

    let later = file.replace("\"version\":1", "\"version\":2");
    folder.write("data/web-settings.json", &later);
    assert!(tab.request("store", set())["error"].as_str().unwrap().contains("version 2"));
    assert_eq!(folder.read("data/web-settings.json"), later);
}

#[test]
fn without_a_folder_that_can_be_written_the_board_still_works() {
    let folder = Folder::with("data", "a file, and no folder");
    let server = Server::start(&folder, 0);
    let mut tab = server.tab();
    let reply = tab.request("store", json!({ "type": "write", "over": null, "text": "*" }));
    assert!(reply["error"].as_str().unwrap().starts_with("the game is not saved in"));
    assert!(tab.request("ask", json!({ "type": "catalogue" }))["done"].is_object());
}
