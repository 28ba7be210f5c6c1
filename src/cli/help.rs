//! The first page of the help: the commands, by who needs them.

use clap::Command;

/// A test checks that each command is here once.
const GROUPS: [(&str, &str); 5] = [
    ("To play", "play replay boards advise"),
    ("To make a board", "edit check draw words import generate jumps compare show"),
    ("To teach", "learn explore worksheet"),
    (
        "To ask about a board or any Markov chain",
        "analyze distribution position chance simulate matrix spectrum fit",
    ),
    ("To set up", "completions"),
];

/// clap has one heading for all commands, so the page is laid out here. A game's flags are left to
/// `play --help`.
pub fn grouped(cli: Command) -> Command {
    let (heading, literal) = (cli.get_styles().get_header(), cli.get_styles().get_literal());
    let mut page = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (group, names) in GROUPS {
        page += &format!("\n{heading}{group}:{heading:#}\n");
        for command in names.split(' ').filter_map(|name| cli.find_subcommand(name)) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            page += &format!("  {literal}{:<14}{literal:#}{about}\n", command.get_name());
        }
    }
    page += "\n`ladders COMMAND --help` lists its flags. With no command, they are `play`'s.\n\
        `ladders --version` prints the version.{after-help}";
    cli.help_template(page)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::GROUPS;
    use crate::base::bulk::Order;

    #[test]
    fn every_command_is_in_one_group() {
        let cli = crate::cli::Cli::command();
        let shown = cli.get_subcommands().filter(|command| !command.is_hide_set());
        let mut commands = Vec::from_iter(shown.map(clap::Command::get_name));
        let mut grouped = Vec::from_iter(GROUPS.iter().flat_map(|(_, names)| names.split(' ')));
        commands.order_by_key(|&name| name);
        grouped.order_by_key(|&name| name);
        assert_eq!(commands, grouped);
    }
}
