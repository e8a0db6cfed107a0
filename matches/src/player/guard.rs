//! Making sure that an engine ends when the match does.

use std::process::{Child, Command};

/// On Unix, a shell that leads the engine's process group and kills the group when its input
/// closes. The system closes that input however we end, even by `SIGKILL`, and the group also
/// holds whatever the engine started, such as the real engine behind a script.
pub(super) struct ProcessGuard(Option<Child>);

impl ProcessGuard {
    /// Gives the command its own process group. That also keeps the terminal's Ctrl-C from it,
    /// which would look like a crash.
    #[cfg(unix)]
    pub fn attach(command: &mut Command) -> Self {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let shell = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok();
        command.process_group(shell.as_ref().map_or(0, |shell| shell.id().cast_signed()));
        Self(shell)
    }

    /// Keeps the console's Ctrl-C from the command, which would look like a crash.
    #[cfg(windows)]
    pub(crate) fn attach(command: &mut Command) -> Self {
        use std::os::windows::process::CommandExt;

        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
        Self(None)
    }
}

impl Drop for ProcessGuard {
    fn drop(&mut self) {
        if let Some(shell) = &mut self.0 {
            // Waiting closes the shell's input first.
            let _ = shell.wait();
        }
    }
}
