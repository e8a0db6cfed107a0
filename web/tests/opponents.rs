//! Ratings, odds and games by link, as the handler answers them.

use serde_json::{Value, from_value, json};
use twofold_web::{Handler, Resources};

fn ask(question: Value) -> Value {
    let answer = Handler::new(Resources::NONE).answer(from_value(question).unwrap());
    answer.unwrap_or_else(|error| format!("{error:#}").into())
}

/// `changes` replace fields of the usual terms.
fn begin(variant: &str, unicorn: &str, changes: Value) -> Value {
    let start = ask(
        json!({ "type": "start", "variant": variant, "unicorn": unicorn, "start": { "kind": "usual" } }),
    );
    let mut question = json!({ "type": "newGame", "pgn": start["pgn"], "engineSide": "black", "level": 3, "clock": null, "date": "2026.01.02" });
    question.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    ask(question)
}

/// Each word is an action, or else a move.
fn after(game: &Value, words: &str) -> Value {
    words.split_whitespace().fold(game.clone(), |game, word| {
        let is_action = word.len() > 5;
        let action = if is_action {
            json!({ "kind": word })
        } else {
            json!({ "kind": "move", "text": word })
        };
        ask(json!({ "type": "play", "pgn": game["tree"]["pgn"], "action": action }))
    })
}

#[test]
fn only_a_game_at_a_usual_start_against_a_rated_level_counts() {
    let pool = |variant, unicorn, changes| begin(variant, unicorn, changes)["pool"].clone();
    assert_eq!(pool("tsc", "C", json!({})), "tsc");
    assert_eq!(pool("symchess-central", "C", json!({})), "symchess");
    for unrated in [
        pool("chess", "C", json!({})),
        pool("symchess", "Z", json!({})),
        pool("tsc", "C", json!({ "level": 20 })),
        pool("tsc", "C", json!({ "engineSide": null })),
        pool("tsc", "C", json!({ "odds": { "giver": "black", "gift": "pawn" } })),
    ] {
        assert_eq!(unrated, Value::Null);
    }
}

#[test]
fn a_hint_or_a_take_back_keeps_a_game_from_counting() {
    let game = begin("tsc", "C", json!({}));
    let rated = |words| after(&game, words)["rated"].clone();
    assert_eq!(rated("e4 e5 resign"), json!({ "elo": 1070, "result": "loss" }));
    assert_eq!(rated("e4 e5 acceptResignation")["result"], "win");
    assert_eq!(rated("e4 e5 agreeDraw")["result"], "draw");
    for words in
        ["e4 e5", "takeHint e4 e5 resign", "e4 e5 takeBack resign", "resign takeBack resign"]
    {
        assert_eq!(rated(words), Value::Null, "{words}");
    }
}

#[test]
fn the_rating_settles_where_the_games_are_even() {
    let rate = |games: Vec<Value>| ask(json!({ "type": "rate", "games": games }));
    let game = |elo: u16, result| json!({ "elo": elo, "result": result });
    let first = rate(vec![game(1070, "win")]);
    assert_eq!(first, json!({ "ratings": [{ "elo": 1245, "deviation": 248 }], "evenLevel": 5 }));
    let even = std::iter::repeat_n([game(1520, "win"), game(1520, "loss")], 30).flatten();
    assert_eq!(rate(std::iter::once(game(800, "win")).chain(even).collect())["evenLevel"], 8);
    assert_eq!(rate(vec![game(800, "loss"); 50])["evenLevel"], 0);
    assert_eq!(rate(vec![game(2510, "win"); 50])["evenLevel"], 19);
}

#[test]
fn odds_take_the_customary_piece_and_its_castling_right() {
    let fen = |variant, giver, gift| {
        let odds = json!({ "giver": giver, "gift": gift });
        let game = begin(variant, "C", json!({ "odds": odds }));
        assert_eq!(game["odds"], odds);
        game["tree"]["fen"].clone()
    };
    assert_eq!(
        fen("chess", "black", "pawn"),
        "rnbqkbnr/ppppp1pp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    );
    assert_eq!(
        fen("chess", "white", "rook"),
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1"
    );
    assert_eq!(
        fen("symchess", "black", "rook"),
        "3a2c3/1nbuqkubnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBUQKUBNR/3A2C3 w KQk - 0 1"
    );
    let bare = json!({ "pgn": "[FEN \"4k3/8/8/8/8/8/P7/4K3 w - - 0 1\"] *", "odds": { "giver": "black", "gift": "queen" } });
    assert_eq!(begin("chess", "C", bare), "Black has no queen to give");
}

fn receive(stored: &[&str], sent: &str) -> Value {
    let game = begin("chess", "C", json!({ "engineSide": null }));
    let pgn = |words: &str| after(&game, words)["tree"]["pgn"].clone();
    let stored: Vec<_> = stored.iter().map(|words| pgn(words)).collect();
    ask(
        json!({ "type": "receive", "pgn": pgn(sent), "game": "abc", "seat": "white", "stored": stored }),
    )
}

#[test]
fn a_link_may_add_only_what_the_friend_may_do() {
    for (stored, sent, expected) in [
        ("e4", "e4 e5", "continues"),
        ("e4", "e4 resign", "continues"),
        ("e4 e5", "e4 e5", "same"),
        ("e4 e5 Nf3", "e4 e5", "old"),
        ("e4 e5 resign", "e4 e5", "old"),
        ("e4 e5 Nf3", "e4 d5 Nf3 e6", "your game has 1... e5, and the link has 1... d5"),
        ("e4", "e4 e5 Ke2 d5", "makes a move for you: 2. Ke2"),
        ("e4", "e4 e5 resign", "you have resigned"),
        ("e4", "e4 agreeDraw", "agreed to a draw"),
        ("e4 e5 Nf3", "e4 resign", "before your last move"),
        ("e4 resign", "e4 e5", "your game is over"),
        ("e4 resign", "e4 agreeDraw", "otherwise than yours"),
    ] {
        let news = receive(&[stored], sent)["news"].to_string();
        assert!(news.contains(expected), "{stored}, then {sent}: {news}");
    }
    assert_eq!(receive(&[], "e4 e5")["news"]["kind"], "new");
    assert_eq!(receive(&["d4", "e4"], "e4 e5")["index"], 1);
}

#[test]
fn a_link_brings_no_engine_clock_or_rating() {
    let sent = after(&begin("tsc", "C", json!({ "clock": "1+0" })), "e4");
    let letter = json!({ "type": "receive", "pgn": sent["tree"]["pgn"], "game": "abc", "seat": "black", "stored": [] });
    let game =
        ask(json!({ "type": "play", "pgn": ask(letter)["pgn"], "action": { "kind": "look" } }));
    let settings = ["engineSide", "clock", "pool", "ownSide"].map(|field| game[field].clone());
    assert_eq!(json!(settings), json!([null, null, null, "black"]));
    assert_eq!(after(&game, "e5 resign")["ending"], "Black resigns: 1-0.");

    let (stored, sent) = ([&game["tree"]["pgn"]], &after(&game, "e5")["tree"]["pgn"]);
    let swapped =
        json!({ "type": "receive", "pgn": sent, "game": "abc", "seat": "white", "stored": stored });
    assert_eq!(ask(swapped)["news"]["reason"], "It gives you your friend's side.");
}
