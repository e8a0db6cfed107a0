//! The search's parameters as UCI options, for a tuner such as OpenBench's SPSA.

use twofold_engine::tuning::Tunable;
use twofold_rules::{Size, excerpt};

use crate::console::Console;
use crate::controller::Controller;
use crate::options::OptionError;

fn all() -> impl Iterator<Item = Tunable> {
    Size::ALL.into_iter().flat_map(Tunable::all)
}

pub(crate) fn list(console: &mut Console) {
    for tunable in all() {
        let (name, default) = (tunable.option_name(), tunable.default_value());
        let (least, most) = tunable.range().into_inner();
        console.say(format_args!(
            "option name {name} type spin default {default} min {least} max {most}"
        ));
    }
}

/// None if no parameter has that name.
pub(crate) fn set(
    controller: &mut Controller,
    name: &str,
    value: &str,
) -> Option<Result<&'static str, OptionError>> {
    let tunable = all().find(|tunable| tunable.option_name().eq_ignore_ascii_case(name))?;
    let Some(number) = value.parse().ok().filter(|number| tunable.range().contains(number)) else {
        let (least, most) = tunable.range().into_inner();
        let cause = format!("\"{}\" is not a whole number from {least} to {most}", excerpt(value));
        return Some(Err(OptionError::Refused { name: tunable.name(), cause: cause.into() }));
    };
    controller.settings.parameters.set(tunable, number);
    controller.tasks.changes.parameters = Some(controller.settings.parameters);
    Some(Ok(tunable.name()))
}

#[cfg(test)]
mod tests {
    use twofold_engine::{Limits, Request};
    use twofold_rules::{Game, Variant};

    use crate::controller::{Controller, Event, Release, Work};
    use crate::options;

    #[test]
    fn an_option_changes_the_next_search_on_its_board() {
        let nodes = |name, value| {
            let (mut controller, mut limits) =
                (Controller::new(Vec::new()).unwrap(), Limits::default());
            options::set(&mut controller, name, value).unwrap();
            limits.depth = Some(5);
            let request = Request::new(Game::new(Variant::CHESS.start()), limits);
            controller.tasks.submit(Work::Search(request.into()), Release::WhenDone);
            while !controller.tasks.is_idle() {
                controller.tasks.accept(controller.tasks.messages().recv().unwrap());
            }
            let events = std::iter::from_fn(|| controller.tasks.next_event());
            events
                .filter_map(|event| match event {
                    Event::Report(_, report) => Some(report.nodes),
                    _ => None,
                })
                .last()
        };
        let usual = nodes("MultiPV", "1");
        assert_eq!(nodes("reduction_base_10", "50"), usual);
        assert_ne!(nodes("reduction_base_8", "50"), usual);
    }
}
