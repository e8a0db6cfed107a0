//! XBoard and UCI front ends.

/// Speaks on standard input and output in whichever protocol it is addressed.
pub fn run() -> std::io::Result<()> {
    Ok(())
}
