use std::thread;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::{Folder, Server, Tab};

const GAME: &str = "games/one.pgn";

impl Tab {
    fn store(&mut self, request: Value) -> Value {
        let mut reply = self.request("store", request);
        if reply["error"].is_null() { reply["done"].take() } else { reply }
    }

    /// Over the version whose outcome is given, or as a new record.
    fn write(&mut self, id: &str, over: &Value, text: &str) -> Value {
        let (revision, data) = (&over["revision"], BASE64_STANDARD.encode(text));
        self.store(json!({ "type": "write", "id": id, "revision": revision, "data": data }))
    }
}

fn text_of(stored: &Value) -> String {
    String::from_utf8(BASE64_STANDARD.decode(stored["data"].as_str().unwrap()).unwrap()).unwrap()
}

#[test]
fn an_identity_from_the_page_leads_nowhere_else() {
    let folder = Folder::with("outside.pgn", "1. e4 *");
    let server = Server::start(&folder, 0);
    let mut tab = server.tab();
    let stored = tab.write(GAME, &Value::Null, "1. e4 *");
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path("outside.pgn"), folder.path("data/games/link.pgn"))
        .unwrap();
    let absolute = format!("games/{}", folder.path("outside.pgn").display());
    let ids = ["games/../../outside.pgn", "../outside.pgn", "games/../web-token", "games/a.sh"];
    for id in ids.into_iter().chain([&*absolute]).chain(cfg!(unix).then_some("games/link.pgn")) {
        for action in ["read", "write", "delete"] {
            let request =
                json!({ "type": action, "id": id, "revision": stored["revision"], "data": "" });
            assert!(tab.store(request)["error"].is_string(), "{action} {id}");
        }
        let request =
            json!({ "type": "move", "id": GAME, "revision": stored["revision"], "to": id });
        assert_ne!(tab.store(request)["kind"], "done", "{id}");
    }
    assert_eq!(tab.store(json!({ "type": "list" })), json!([GAME]));
    assert_eq!((folder.read("outside.pgn").as_str(), folder.files()), ("1. e4 *", 2));
}

#[test]
fn records_that_come_in_a_rush_keep_their_order() {
    let folder = Folder::new();
    let server = Server::start(&folder, 0);
    let mut tab = server.tab();
    let ids = (0..20).flat_map(|one| [format!("games/{one}.pgn"), format!("records/{one}.json")]);
    for id in ids.clone() {
        tab.write(&id, &Value::Null, "*");
    }
    assert_eq!(tab.store(json!({ "type": "list" })), ids.rev().collect::<Value>());
}

#[test]
fn a_change_must_name_the_current_revision() {
    let folder = Folder::new();
    let server = Server::start(&folder, 0);
    let mut tab = server.tab();
    let old = tab.write(GAME, &Value::Null, "1. e4 *");
    let new = tab.write(GAME, &old, "1. e4 e5 *");
    for over in [&old, &Value::Null] {
        assert_eq!(text_of(&tab.write(GAME, over, "1. e4 c5 *")["current"]), "1. e4 e5 *");
    }
    for action in ["delete", "move"] {
        let request =
            json!({ "type": action, "id": GAME, "revision": old["revision"], "to": "bin/one.pgn" });
        assert_eq!(tab.store(request)["kind"], "conflict");
    }
    folder.write("data/games/one.pgn", "1. e4 e5 {by hand} *");
    assert_eq!(tab.write(GAME, &new, "1. e4 e5 2. d4 *")["kind"], "conflict");
    assert_eq!(folder.read("data/games/one.pgn"), "1. e4 e5 {by hand} *");
}

#[test]
fn a_record_in_the_bin_keeps_its_identity_and_comes_back() {
    let folder = Folder::new();
    let server = Server::start(&folder, 0);
    let mut tab = server.tab();
    let stored = tab.write(GAME, &Value::Null, "1. e4 *");
    let moving =
        |id, to| json!({ "type": "move", "id": id, "revision": stored["revision"], "to": to });
    assert_eq!(tab.store(moving(GAME, "bin/one.pgn"))["kind"], "done");
    for over in [&stored, &Value::Null] {
        assert_eq!(
            tab.write(GAME, over, "1. d4 *"),
            json!({ "kind": "conflict", "current": null })
        );
    }
    tab.write("games/two.pgn", &Value::Null, "1. c4 *");
    assert_eq!(tab.store(moving("bin/one.pgn", "games/two.pgn"))["kind"], "blocked");
    assert_eq!(tab.store(moving("bin/one.pgn", GAME))["kind"], "done");
    assert_eq!(folder.read("data/games/one.pgn"), "1. e4 *");
}

#[test]
fn two_servers_lose_none_of_each_others_changes() {
    const CHANGES: usize = 100;
    const ID: &str = "records/count.json";
    let folder = Folder::new();
    let servers = [Server::start(&folder, 0), Server::start(&folder, 0)];
    servers[0].tab().write(ID, &Value::Null, "0");
    let add_one = |tab: &mut Tab| loop {
        let stored = tab.store(json!({ "type": "read", "id": ID }));
        let next = text_of(&stored).parse::<usize>().unwrap() + 1;
        match tab.write(ID, &stored, &next.to_string()) {
            outcome if outcome["kind"] == "done" => break,
            outcome => assert_eq!(outcome["kind"], "conflict", "{outcome}"),
        }
    };
    thread::scope(|scope| {
        for mut tab in servers.iter().map(Server::tab) {
            scope.spawn(move || (0..CHANGES).for_each(|_| add_one(&mut tab)));
        }
    });
    assert_eq!(folder.read("data/records/count.json"), (2 * CHANGES).to_string());
    assert_eq!(folder.path("data/records").read_dir().unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_game_keeps_its_mode_and_a_read_only_one_is_not_replaced() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    let server = Server::start(&folder, 0);
    let (mut tab, path) = (server.tab(), folder.path("data/games/one.pgn"));
    let stored = tab.write(GAME, &Value::Null, "1. e4 *");
    fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
    let stored = tab.write(GAME, &stored, "1. e4 e5 *");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    fs::set_permissions(&path, Permissions::from_mode(0o400)).unwrap();
    assert_eq!(tab.write(GAME, &stored, "1. e4 e5 2. d4 *")["kind"], "blocked");
    assert_eq!(folder.read("data/games/one.pgn"), "1. e4 e5 *");
}

#[test]
fn what_a_killed_server_left_half_written_is_removed() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("data/games")).unwrap();
    let names = ["data/.tmpAb12Cd", "data/games/.tmp0XyZ9q", "data/games/.tmp-notes"];
    names.iter().for_each(|name| folder.write(name, "1. e"));
    let _server = Server::start(&folder, 0);
    assert_eq!(names.map(|name| folder.path(name).exists()), [false, false, true]);
}

#[test]
fn released_settings_are_handed_over_once_and_a_later_file_is_left_alone() {
    let folder = Folder::new();
    let server = Server::start(&folder, 0);
    let mut tab = server.tab();
    let file = include_str!("../data/released/637822d/data/web-settings.json");
    let released = json!({ "type": "released" });
    folder.write("data/web-settings.json", file.replace("\"version\": 1\n", "\"version\": 2\n"));
    assert!(tab.store(released.clone())["error"].as_str().unwrap().contains("version 2"));
    folder.write("data/web-settings.json", file);
    assert_eq!(tab.store(released.clone())["settings"]["playing"]["name"], "game-1.pgn");
    tab.store(json!({ "type": "migrated" }));
    assert_eq!(tab.store(released), Value::Null);
    assert_eq!(folder.read("data/web-settings.json.migrated"), file);
}

#[test]
fn without_a_folder_that_can_be_written_the_board_still_works() {
    let folder = Folder::with("data", "a file, and no folder");
    let server = Server::start(&folder, 0);
    let mut tab = server.tab();
    let reply = tab.write(GAME, &Value::Null, "*");
    assert!(reply["error"].as_str().unwrap().starts_with("cannot write in"));
    assert_eq!(tab.store(json!({ "type": "list" })), json!([]));
    assert!(tab.request("ask", json!({ "type": "catalogue" }))["done"].is_object());
}
