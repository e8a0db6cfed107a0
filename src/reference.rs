//! `twofold manual` and `twofold completions`, both made from the command line's own definition.

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

pub fn manual(mut command: Command) -> Result<()> {
    command = command.disable_help_subcommand(true);
    command.build();
    let (page, mut output) = (Man::new(command.clone()).section("6"), io::stdout().lock());
    page.render_title(&mut output)?;
    page.render_name_section(&mut output)?;
    page.render_synopsis_section(&mut output)?;
    page.render_description_section(&mut output)?;
    writeln!(output, ".SH COMMANDS")?;
    Ok(describe_subcommands(&command, &mut output)?)
}

/// One page holds every subcommand, so that there is one file to install.
fn describe_subcommands(parent: &Command, output: &mut impl Write) -> io::Result<()> {
    for command in parent.get_subcommands().filter(|command| command.get_name() != "help") {
        let (page, mut sections) = (Man::new(command.clone()), Vec::new());
        page.render_description_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        writeln!(output, ".SS \"{}\"", command.get_bin_name().unwrap_or_default())?;
        for line in
            String::from_utf8_lossy(&sections).lines().filter(|line| !line.starts_with(".SH"))
        {
            writeln!(output, "{line}")?;
        }
        describe_subcommands(command, output)?;
    }
    Ok(())
}

pub fn completions(shell: Shell, mut command: Command) -> Result<()> {
    // The generator panics if it cannot write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "twofold", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
