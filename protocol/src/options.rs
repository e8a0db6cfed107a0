//! The one table of options, from which each front end lists and sets them.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use twofold_engine::{Engine, Skill};
use twofold_eval::Evaluation;
use twofold_eval::hand::Weights;
use twofold_rules::{Leap, MAX_MOVES, TscStart, Variant, VariantFile, excerpt};
use twofold_tablebase::{Syzygy, Tables};

use crate::controller::Controller;
use crate::protocol::Protocol;
use crate::settings::Settings;

/// Why a value was refused.
type Refusal = Box<dyn std::error::Error>;
type Setter<Value> = fn(&mut Controller, &Value) -> Result<(), Refusal>;

/// An option's type, its default, and what setting it does.
pub(crate) enum Kind {
    Button(fn(&mut Controller)),
    Check(bool, fn(&mut Settings, bool)),
    Spin {
        default: usize,
        least: usize,
        most: usize,
        set: fn(&mut Controller, usize),
    },
    Combo {
        default: String,
        choices: Vec<String>,
        set: Setter<str>,
    },
    Text(String, Setter<str>),
    /// Empty at first; an empty value sets no file.
    File(fn(&mut Controller, Option<&Path>) -> Result<(), Refusal>),
}

pub(crate) struct Definition {
    pub name: &'static str,
    pub kind: Kind,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum OptionError {
    #[error("unknown option \"{0}\"")]
    Unknown(String),
    #[error("{name}: {cause}")]
    Refused { name: &'static str, cause: Refusal },
}

/// The options that a GUI is shown.
pub(crate) fn listed(protocol: Protocol) -> Vec<Definition> {
    let mut defaults = Settings::default();
    defaults.adopt_defaults_of(protocol);
    let mut options = if protocol == Protocol::Uci { uci_options(&defaults) } else { Vec::new() };
    options.extend(search_options(&defaults));
    options.extend(game_options(&defaults));
    options.extend(file_options());
    options
}

/// Sets an option, whatever the letter case and spacing of its name, and returns its proper name.
/// A refused value changes nothing.
pub(crate) fn set(
    controller: &mut Controller,
    name: &str,
    value: &str,
) -> Result<&'static str, OptionError> {
    #[cfg(feature = "tuning")]
    if let Some(outcome) = crate::tuning::set(controller, name, value) {
        return outcome;
    }
    let letters = |name: &str| name.split_whitespace().collect::<String>().to_ascii_lowercase();
    let wanted = letters(name);
    let Definition { name, kind } = (listed(Protocol::Uci).into_iter())
        .find(|option| letters(option.name) == wanted)
        .ok_or_else(|| OptionError::Unknown(excerpt(name)))?;
    let value = if value == "<empty>" { "" } else { value };
    kind.apply(controller, value).map_err(|cause| OptionError::Refused { name, cause })?;
    Ok(name)
}

impl Kind {
    fn apply(self, controller: &mut Controller, value: &str) -> Result<(), Refusal> {
        let refuse = |wanted: &str| format!("\"{}\" is not {wanted}", excerpt(value));
        match self {
            Self::Button(press) => press(controller),
            Self::Check(_, set) => match &*value.to_ascii_lowercase() {
                "true" | "1" => set(&mut controller.settings, true),
                "false" | "0" => set(&mut controller.settings, false),
                _ => return Err(refuse("true or false").into()),
            },
            Self::Spin { least, most, set, .. } => {
                let number = value.parse().ok().filter(|number| (least..=most).contains(number));
                let wanted = format!("a whole number from {least} to {most}");
                set(controller, number.ok_or_else(|| refuse(&wanted))?);
            }
            Self::Combo { set, .. } | Self::Text(_, set) => set(controller, value)?,
            Self::File(set) => {
                let path = file_path(value)?;
                set(controller, path).map_err(|cause| format!("{value}: {cause}"))?;
            }
        }
        Ok(())
    }
}

fn file_path(value: &str) -> Result<Option<&Path>, Refusal> {
    const LONGEST_PATH: usize = 4096;
    let path = Path::new(value);
    // Opening a pipe or a device could block for ever.
    if value.len() > LONGEST_PATH || path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(format!("\"{}\" is not a file", excerpt(value)).into());
    }
    Ok((!value.is_empty()).then_some(path))
}

fn option(name: &'static str, kind: Kind) -> Definition {
    Definition { name, kind }
}

fn spin(default: usize, [least, most]: [usize; 2], set: fn(&mut Controller, usize)) -> Kind {
    Kind::Spin { default, least, most, set }
}

fn combo<T: ToString>(default: T, choices: impl IntoIterator<Item = T>, set: Setter<str>) -> Kind {
    let choices = choices.into_iter().map(|choice| choice.to_string()).collect();
    Kind::Combo { default: default.to_string(), choices, set }
}

/// XBoard has commands for these, or no use for them.
fn uci_options(defaults: &Settings) -> Vec<Definition> {
    let hash = spin(
        Engine::DEFAULT_HASH_MEGABYTES,
        [1, Engine::MAX_HASH_MEGABYTES],
        |controller, size| {
            controller.tasks.changes.hash_megabytes = Some(size);
        },
    );
    let threads = spin(1, [1, Engine::MAX_THREADS], |controller, count| {
        controller.tasks.changes.threads = Some(count);
    });
    let variant = combo(defaults.variant, Variant::known(), |controller, name| {
        controller.settings.variant = name.parse()?;
        Ok(())
    });
    let syzygy_limit = spin(7, [0, 7], |controller, men| {
        controller.change_endings(|endings| endings.syzygy_limit = Some(men));
    });
    let chess960 = Kind::Check(defaults.chess960, |settings, on| settings.chess960 = on);
    let chances =
        Kind::Check(defaults.show_win_draw_loss, |settings, on| settings.show_win_draw_loss = on);
    let analysis = Kind::Check(defaults.is_analyzing, |settings, on| settings.is_analyzing = on);
    vec![
        option("Hash", hash),
        option("Threads", threads),
        // It only tells the GUI that `go ponder` is understood.
        option("Ponder", Kind::Check(false, |_, _| {})),
        option("UCI_Variant", variant),
        option("UCI_Chess960", chess960),
        option("UCI_ShowWDL", chances),
        option("UCI_AnalyseMode", analysis),
        option("SyzygyPath", Kind::Text(String::new(), open_syzygy)),
        option("SyzygyProbeLimit", syzygy_limit),
    ]
}

fn search_options(defaults: &Settings) -> Vec<Definition> {
    const MOST_OVERHEAD: usize = 5000;
    let lines = spin(defaults.multi_pv, [1, MAX_MOVES], |controller, lines| {
        controller.settings.multi_pv = lines
    });
    let skill = spin(
        defaults.level.level().into(),
        [0, Skill::FULL.level().into()],
        |controller, level| {
            controller.settings.level = Skill::new(level as u8).unwrap_or_default();
        },
    );
    let limit = Kind::Check(defaults.limits_strength, |settings, on| settings.limits_strength = on);
    let ratings = [*Skill::ELO.start(), *Skill::ELO.end()].map(usize::from);
    let elo =
        spin(defaults.elo.into(), ratings, |controller, elo| controller.settings.elo = elo as u16);
    let overhead = spin(
        defaults.move_overhead.as_millis() as usize,
        [0, MOST_OVERHEAD],
        |controller, time| {
            controller.settings.move_overhead = Duration::from_millis(time as u64);
        },
    );
    let evaluation = combo(defaults.evaluation, Evaluation::ALL, |controller, name| {
        controller.settings.evaluation = name.parse()?;
        controller.publish_evaluator();
        Ok(())
    });
    vec![
        option("Clear Hash", Kind::Button(|controller| controller.tasks.changes.clear = true)),
        option("MultiPV", lines),
        option("Skill Level", skill),
        option("UCI_LimitStrength", limit),
        option("UCI_Elo", elo),
        option("Move Overhead", overhead),
        option("Evaluation", evaluation),
    ]
}

fn game_options(defaults: &Settings) -> Vec<Definition> {
    let start = spin(0, [0, TscStart::COUNT.into()], |controller, number| {
        controller.settings.tsc_start = TscStart::new(number as u8);
    });
    let unicorn = Kind::Text(defaults.unicorn.to_string(), |controller, betza| {
        controller.settings.unicorn =
            if betza.is_empty() { Leap::UNICORN } else { betza.parse()? };
        Ok(())
    });
    vec![
        option("TSC Position", start),
        option("Unicorn Moves", unicorn),
        option("OwnBook", Kind::Check(defaults.own_book, |settings, on| settings.own_book = on)),
    ]
}

fn file_options() -> Vec<Definition> {
    let network = Kind::File(|controller, path| {
        controller.settings.load_network(path)?;
        controller.publish_evaluator();
        Ok(())
    });
    let weights = Kind::File(|controller, path| {
        controller.settings.weights = path.map(Weights::open).transpose()?;
        controller.publish_evaluator();
        Ok(())
    });
    vec![
        option(
            "Book File",
            Kind::File(|controller, path| Ok(controller.settings.open_book(path)?)),
        ),
        option("VariantPath", Kind::File(open_variants)),
        option("EvalFile", network),
        option("Weights File", weights),
        option("TablesPath", Kind::Text(String::new(), open_tables)),
        option("Debug Log File", Kind::File(open_log_file)),
    ]
}

/// Games of earlier files stay known, as they do in Fairy-Stockfish.
fn open_variants(controller: &mut Controller, path: Option<&Path>) -> Result<(), Refusal> {
    if let Some(path) = path {
        VariantFile::open(path)?.install();
        let chosen = &mut controller.settings.variant;
        *chosen = chosen.name().parse()?;
    }
    Ok(())
}

fn open_syzygy(controller: &mut Controller, paths: &str) -> Result<(), Refusal> {
    let syzygy = (!paths.is_empty()).then(|| Syzygy::open(paths)).transpose()?;
    if let Some(found) = &syzygy {
        log::info!("{} tablebases of up to {} pieces", found.table_count(), found.max_pieces());
    }
    controller.change_endings(|endings| endings.syzygy = syzygy.map(Arc::new));
    Ok(())
}

fn open_tables(controller: &mut Controller, folder: &str) -> Result<(), Refusal> {
    let tables =
        if folder.is_empty() { Tables::open_default() } else { Tables::open(Path::new(folder))? };
    controller.change_endings(|endings| endings.own = Arc::new(tables));
    Ok(())
}

fn open_log_file(controller: &mut Controller, path: Option<&Path>) -> Result<(), Refusal> {
    let open = |path| File::options().create(true).append(true).open(path);
    controller.console.set_log_file(path.map(open).transpose()?);
    Ok(())
}
