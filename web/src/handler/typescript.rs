//! Generating `messages.d.ts`, so that `tsc` checks the page against the handler.

use std::collections::BTreeMap;
use std::fs;

use anyhow::Result;
use ts_rs::{Config, TS, TypeVisitor};
use twofold_engine::Control;
use twofold_rules::{AnyPosition, Game};

use super::*;
use crate::message::Rules;
use crate::server::store::{self, Outcome, Released, Stored};
use crate::view::{Diagram, Heading};

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
    /// For each interface that gives the replies to requests, its members.
    replies: BTreeMap<&'static str, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        if T::output_path().is_some() {
            let (name, text) = (T::ident(&self.config), T::decl(&self.config));
            match self.by_name.insert(name, text.clone()) {
                Some(known) => assert_eq!(known, text, "two types have one name"),
                None => T::visit_dependencies(self),
            }
        }
    }
}

impl Declarations {
    fn reply<T: TS + 'static>(&mut self, interface: &'static str, request: &str) {
        self.visit::<T>();
        *self.replies.entry(interface).or_default() +=
            &format!("  {request}: {};\n", T::name(&self.config));
    }

    /// The function is never called: it only gives the type.
    fn answer<Q, A: TS + 'static>(&mut self, request: &str, _: impl Fn(Q) -> Result<A>) {
        self.reply::<A>("Answers", request);
    }

    fn job<Q, P: TS + 'static, A: TS + 'static>(
        &mut self,
        request: &str,
        _: impl Fn(Q, fn(P)) -> Result<A>,
    ) {
        self.reply::<A>("JobResults", request);
        self.reply::<P>("JobProgress", request);
    }

    fn add_questions(&mut self, handler: &Handler) {
        self.visit::<Question>();
        // These are only ever flattened into others.
        self.visit::<(Diagram, Heading, Rules, play::Terms)>();
        self.answer("catalogue", |()| Ok(start::catalogue()));
        self.answer("start", start::Setup::resolve);
        self.answer("newGame", play::NewGame::begin);
        self.answer("play", play::Turn::take);
        self.answer("reconcile", reconcile::Versions::reconcile);
        self.answer("receive", correspondence::Letter::receive);
        self.answer("rate", rating::Career::rate);
        self.answer("recall", review::Recollection::recall);
        self.answer("merge", study::merge);
        self.answer("renumber", study::Whole::with_ranks_from_one);
        self.answer("edit", study::Change::apply);
        self.answer("facts", |game: &Game| Ok(facts::gather(game, &handler.tables)));
        self.answer("explore", |lookup: explorer::Lookup| lookup.explore(&handler.open_book));
        self.answer("outlook", theory::Origin::outlook);
        self.answer("theory", theory::Origin::theory);
        self.answer("spar", theory::spar);
        self.answer("puzzles", puzzles::PuzzleShelf::list);
        self.answer("pose", puzzles::PuzzleChoice::pose);
        self.answer("blueprint", design::Model::blueprint);
        self.answer("design", design::Blueprint::build);
        self.answer("variants", design::VariantUpload::read);
        self.answer("lesson", lesson::Lesson::moves);
        self.answer("solitaire", solitaire::Turn::take);
    }

    fn add_jobs(&mut self, handler: &Handler) {
        let (engine, control) = (&handler.adviser, &Control::new());
        let pool = || handler.pool(1, control);
        self.visit::<Job>();
        self.job("reply", |job: play::Moment, _: fn(())| job.reply(engine, control));
        self.job("hint", |job: play::Moment, _: fn(())| job.hint(engine, control));
        self.job("offerDraw", |job: play::Moment, _: fn(())| job.offer_draw(engine, control));
        self.job("analyse", |job: search::Analysis, report| job.run(engine, control, report));
        self.job("review", |job: review::Subject, report| job.review(&pool()?, report));
        self.job("survey", |job: review::Survey, report| job.search(&pool()?, report));
        self.job("judge", |job: review::Attempt, _: fn(())| job.judge(&pool()?));
        self.job("open", |job: open::Upload, report| job.read(control, report));
        self.job("gather", |job: explorer::Gathering, _: fn(())| job.gather(control));
        self.job("syllabus", |job: theory::Syllabus, _: fn(())| job.write(&pool()?));
        self.job("examine", |job: design::Inquiry, report| job.examine(1, control, report));
        self.job("deal", |job: solitaire::Deal, _: fn(())| job.begin());
        self.job("advise", |job: solitaire::Saved, _: fn(())| job.advise());
        self.job("bench", |job: search::Bench, _: fn(())| job.run(control));
        self.job("buildTable", |at: &AnyPosition, report| {
            handler.tables.build(at, control, report)
        });
    }

    fn add_storage(&mut self) {
        const ANSWERS: &str = "StorageAnswers";
        self.visit::<store::Request>();
        self.reply::<Option<String>>(ANSWERS, "place");
        self.reply::<Vec<String>>(ANSWERS, "list");
        self.reply::<Option<Stored>>(ANSWERS, "read");
        for change in ["write", "move", "delete"] {
            self.reply::<Outcome>(ANSWERS, change);
        }
        self.reply::<Option<Released>>(ANSWERS, "released");
        self.reply::<()>(ANSWERS, "migrated");
    }
}

#[test]
fn the_declarations_are_those_of_the_messages() {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, by_name: BTreeMap::new(), replies: BTreeMap::new() };
    let handler = Handler::new(Resources::NONE);
    all.add_questions(&handler);
    all.add_jobs(&handler);
    all.add_storage();
    let mut text =
        "// Generated from the types in `src/` by `make test`. Do not edit.\n".to_owned();
    text.extend(all.by_name.values().map(|declaration| format!("{declaration}\n")));
    text.extend(
        all.replies.iter().map(|(name, members)| format!("interface {name} {{\n{members}}}\n")),
    );

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/messages.d.ts");
    if fs::read_to_string(path).unwrap().replace('\r', "") != text {
        fs::write(path, text).unwrap();
        panic!("{path} was stale, and has been written anew; commit it");
    }
}
