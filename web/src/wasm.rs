//! The handler inside a Web Worker. `site/worker.js` is the other side.

#![allow(unsafe_code, reason = "exporting and importing functions counts as unsafe")]

use std::cell::RefCell;

use serde::Deserialize;
use twofold_analysis::puzzles::PuzzleSet;
use twofold_book::Book;
use twofold_engine::Control;
use twofold_eval::network::Network;
use twofold_rules::Size;

use crate::message::{Job, Question, Reply, json};
use crate::{Handler, Resources};

// SAFETY: the worker only reads that range, and JavaScript checks the bounds of memory. It writes
// only to the inbox, and never again enters a module that it has left by an exception.
#[link(wasm_import_module = "twofold")]
unsafe extern "C" {
    safe fn reply(address: *const u8, length: usize);
    /// Puts the file of that name in the inbox. If the worker has yet to fetch it, this does not
    /// return, and a new instance gets the same message.
    safe fn deliver_file(address: *const u8, length: usize);
}

thread_local! {
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static HANDLER: Handler = Handler::new(Resources::NONE);
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Ask(Question),
    Start(Job),
}

/// Without a seed, every visit would get the same "random" numbers.
// SAFETY: nothing else in the module has the name of this function, or of those below.
#[unsafe(no_mangle)]
extern "C" fn start(seed_high: u32, seed_low: u32) {
    fastrand::seed(u64::from(seed_high) << 32 | u64::from(seed_low));
    Network::fetch_built_in_with(|size| match size {
        Size::Eight => fetch("networks/eight.tfn"),
        Size::Ten => fetch("networks/ten.tfn"),
    });
    Book::fetch_built_in_with(|name| fetch(&format!("theory/{name}.book")));
    PuzzleSet::fetch_built_in_with(|variant| fetch(&format!("puzzles/{variant}.puzzles")));
}

fn fetch(name: &str) -> Vec<u8> {
    deliver_file(name.as_ptr(), name.len());
    INBOX.take()
}

/// Makes room for the next message, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        inbox.resize(length, 0);
        inbox.as_mut_ptr()
    })
}

/// Answers the message in the inbox.
#[unsafe(no_mangle)]
extern "C" fn handle() {
    let outcome = HANDLER.with(|handler| match serde_json::from_slice(&INBOX.take())? {
        Request::Ask(question) => handler.answer(question),
        Request::Start(job) => {
            handler.run(job, &Control::new(), &mut |part| send(Reply::Progress(part)))
        }
    });
    send(Reply::last(outcome));
}

fn send(message: Reply) {
    let text = json(message).to_string();
    reply(text.as_ptr(), text.len());
}
