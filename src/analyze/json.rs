//! Findings for programs. `docs/analysis.md` describes the fields.

use serde_json::{Map, Value, json};
use twofold_lab::analysis::{Finding, Judgement, Review, ReviewedMove, WhiteScore};
use twofold_rules::pgn::Record;
use twofold_rules::{AnyPosition, Ranks, Size};

pub fn position(position: &AnyPosition, finding: &Finding, ranks: Ranks) -> Value {
    let mut object = search(position, finding, ranks);
    object["type"] = json!("position");
    add_variant(&mut object, position);
    object
}

pub fn game(record: &Record, review: &Review, ranks: Ranks) -> Value {
    let tags: Map<_, _> =
        record.tags.iter().map(|(name, value)| (name.to_owned(), json!(value))).collect();
    let moves: Vec<Value> = review.moves.iter().map(|reviewed| played(reviewed, ranks)).collect();
    let mut object = json!({
        "type": "game",
        "tags": tags,
        "result": record.result.to_string(),
        "fen": record.start.fen(),
        "score": score(review.start_score),
        "moves": moves,
    });
    add_variant(&mut object, &record.start);
    object
}

fn add_variant(object: &mut Value, position: &AnyPosition) {
    let variant = position.variant();
    object["variant"] = json!(variant.name());
    object["unicorn"] = json!((variant.size() == Size::Ten).then(|| variant.unicorn().to_string()));
}

fn played(reviewed: &ReviewedMove, ranks: Ranks) -> Value {
    let position = &reviewed.position;
    json!({
        "number": position.fullmove_number(),
        "color": position.turn().pick("white", "black"),
        "san": position.san(reviewed.played, ranks),
        "uci": position.variant().coordinates(reviewed.played, Ranks::FromOne),
        "score": score(reviewed.score),
        "judgement": reviewed.judgement.map(Judgement::name),
        "before": search(position, &reviewed.finding, ranks),
    })
}

fn search(position: &AnyPosition, finding: &Finding, ranks: Ranks) -> Value {
    let coordinates = |&chosen: &_| position.variant().coordinates(chosen, Ranks::FromOne);
    let lines = finding.report.lines.iter().map(|line| {
        json!({
            "score": score(WhiteScore::new(line.score, position.turn())),
            "san": position.san_line(&line.moves, ranks),
            "uci": line.moves.iter().map(coordinates).collect::<Vec<_>>(),
        })
    });
    json!({
        "fen": position.fen(),
        "depth": finding.report.depth,
        "nodes": finding.report.nodes,
        "lines": lines.collect::<Vec<_>>(),
        "tablebase": finding.tablebase.as_ref().map(|found| json!({ "wdl": found.wdl, "dtz": found.dtz })),
    })
}

fn score(score: WhiteScore) -> Value {
    match score {
        WhiteScore::Centipawns(lead) => json!({ "cp": lead }),
        WhiteScore::Mate { winner, moves } => {
            let moves = i64::from(moves);
            json!({ "mate": winner.pick(moves, -moves), "winner": winner.pick("white", "black") })
        }
    }
}
