//! `mindfield completions`
//!
//! clap completes an argument from a list or from the files, never both. So it is given the
//! shipped levels as a list, and the files are then added to the script that it writes.

use std::sync::LazyLock;

use clap::{Arg, Command, builder::PossibleValuesParser};
use clap_complete::Shell;

use crate::{campaign::Course, content::shipped_levels};

/// The ids of the arguments that take a level.
const LEVEL_ARGUMENTS: [&str; 3] = ["file", "paths", "level"];

static LEVEL_NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let course = Course::shipped();
    let chapters = course.chapters.iter().map(|chapter| &chapter.level);
    let others = course.lessons.iter().chain(chapters).cloned();
    shipped_levels().into_iter().map(|level| level.name).chain(others).collect()
});

fn takes_a_level(argument: &Arg) -> bool {
    LEVEL_ARGUMENTS.contains(&argument.get_id().as_str())
}

pub fn script(shell: Shell, command: Command) -> String {
    let with_names = |argument: Arg| {
        if !takes_a_level(&argument) {
            return argument;
        }
        argument.value_parser(PossibleValuesParser::new(LEVEL_NAMES.iter().map(String::as_str)))
    };
    let mut command = command.mut_subcommands(|subcommand| subcommand.mut_args(with_names));
    let mut bytes = Vec::new();
    clap_complete::generate(shell, &mut command, "mindfield", &mut bytes);
    let (script, names) = (String::from_utf8_lossy(&bytes).into_owned(), LEVEL_NAMES.join(" "));
    match shell {
        Shell::Bash => {
            script.replace("complete -F _mindfield ", "complete -F _mindfield_with_files ")
                + &bash_function(&names)
        }
        Shell::Zsh => {
            script.replace(&format!("({names})"), &format!("{{compadd {names}; _files}}"))
        }
        Shell::Fish => script + &fish_lines(&command, &names),
        _ => script,
    }
}

/// Bash offers files by itself only when nothing else fits.
fn bash_function(names: &str) -> String {
    format!(
        r#"
_mindfield_with_files() {{
    _mindfield "$@"
    local word file
    for word in "${{COMPREPLY[@]}}"; do
        if [[ " {names} " == *" $word "* ]]; then
            compopt -o filenames 2>/dev/null
            while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$2")
            break
        fi
    done
}}
"#
    )
}

/// For fish, clap writes nothing about positional arguments.
fn fish_lines(command: &Command, names: &str) -> String {
    let mut lines = String::new();
    for subcommand in command.get_subcommands() {
        for argument in subcommand.get_arguments().filter(|argument| takes_a_level(argument)) {
            let option = argument.get_long().map(|long| format!(" -l {long} -r"));
            lines += &format!(
                "complete -c mindfield -n \"__fish_mindfield_using_subcommand {}\"{} -F -a \"{names}\"\n",
                subcommand.get_name(),
                option.unwrap_or_default()
            );
        }
    }
    lines
}
