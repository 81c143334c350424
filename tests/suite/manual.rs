//! The manual's examples run, and the code keeps to the layers that it describes.

use std::{fs, path::Path};

use walkdir::WalkDir;

use crate::support::{Desk, project};

#[test]
fn every_level_in_the_manual_passes() {
    let mut examples = 0;
    for page in fs::read_dir(project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([project("README.md")])
    {
        let Ok(text) = fs::read_to_string(&page) else { continue };
        for example in text.split("```ron\n").skip(1).filter_map(|rest| rest.split("```").next()) {
            let ran = Desk::with("example.ron", example).run("run example.ron");
            assert_eq!(ran.status, 0, "{}: {}", page.display(), ran.err);
            examples += 1;
        }
    }
    assert!(examples >= 2);
}

/// No file under `folder` names a part that comes after its own in `layers`.
fn assert_layered(folder: &str, layers: &[&str]) {
    for (place, layer) in layers.iter().enumerate() {
        let own = project(folder).join(layer);
        let own = if own.is_dir() { own } else { own.with_extension("rs") };
        for file in WalkDir::new(own)
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file())
        {
            let text = fs::read_to_string(file.path()).unwrap();
            for later in &layers[place + 1..] {
                assert!(
                    !imports(&text, file.path())
                        .any(|path| path.starts_with(&format!("{folder}/{later}/"))),
                    "{} uses {later}",
                    file.path().display()
                );
            }
        }
    }
}

/// Each path from the crate's root that a file names, as in `src/ai/cache/Kit/`.
fn imports(text: &str, file: &Path) -> impl Iterator<Item = String> {
    let module = file.strip_prefix(project("")).unwrap().with_extension("");
    let module = if module.ends_with("mod") { module.parent().unwrap() } else { &module };
    let parent = module.parent().unwrap().display().to_string().replace('\\', "/");
    let mut paths = Vec::new();
    for (start, root) in [("crate::", "src"), ("super::", parent.as_str())] {
        for (at, _) in text.match_indices(start) {
            let (mut open, mut path) = (Vec::new(), format!("{root}/"));
            for letter in text[at + start.len()..].replace("::", "/").chars() {
                match letter {
                    '{' => open.push(path.clone()),
                    '/' | '_' => path.push(letter),
                    _ if letter.is_alphanumeric() => path.push(letter),
                    ' ' | '\n' if !open.is_empty() => {}
                    _ => {
                        paths.push(format!("{path}/"));
                        if letter == '}' {
                            open.pop();
                        }
                        let Some(prefix) = open.last() else { break };
                        path.clone_from(prefix);
                    }
                }
            }
        }
    }
    paths.into_iter()
}

#[test]
fn imports_point_one_way() {
    let below = [
        "grid", "dice", "content", "rules", "preview", "ai", "task", "storage", "script",
        "session", "sim", "campaign", "profile", "import", "art", "picture", "export", "sound",
        "editor", "launch",
    ];
    assert_layered("src", &[&below[..], &["cli", "client"]].concat());
    assert_layered("src", &["client", "cli"]);
    assert_layered(
        "src/ai",
        &[
            "forecast",
            "cache",
            "plan",
            "situation",
            "estimate",
            "movement",
            "tactics",
            "search",
            "random",
            "intention",
            "player",
        ],
    );
    let client = [
        "host",
        "fonts",
        "right_to_left",
        "theme",
        "drawings",
        "widgets",
        "portraits",
        "dialogs",
        "background",
        "forms",
        "keys",
        "preferences",
        "states",
        "redraw",
        "root",
        "playback",
        "board",
        "input",
        "fight",
        "audio",
        "hud",
        "gm",
        "menus",
        "game",
        "headless",
    ];
    assert_layered("src/client", &client);
    let player = project("src/ai/player.rs");
    assert!(
        imports(&fs::read_to_string(&player).unwrap(), &player)
            .any(|path| path.starts_with("src/ai/search/"))
    );
}

#[test]
fn the_reference_is_what_the_data_gives() {
    let generated = Desk::new().run("powers --markdown --score 3").out;
    assert!(
        generated == fs::read_to_string(project("docs/powers.md")).unwrap(),
        "write it again with `mindfield powers --markdown --score 3`"
    );
}

/// Those that need a window must get as far as asking for one.
#[cfg(unix)]
#[test]
fn every_command_in_the_help_and_the_manual_works() {
    let desk = Desk::with(
        "keep.dd2vtt",
        r#"{"resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 4, "y": 4}, "pixels_per_grid": 70}}"#,
    );
    fs::create_dir(desk.path("fights")).unwrap();
    fs::copy(project("tests/fights/core/range_is_exact.ron"), desk.path("fights/range.ron"))
        .unwrap();
    let commands = [
        "play",
        "gm",
        "import",
        "export",
        "run",
        "sim",
        "check",
        "area",
        "measure",
        "powers",
        "completions",
    ];
    let helps = commands.map(|command| desk.run(&format!("{command} --help")).out);
    assert!(helps.iter().all(|help| help.contains("Example")));
    let pages = fs::read_dir(project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([project("README.md")])
        .filter_map(|page| fs::read_to_string(page).ok());
    let blocks: Vec<String> = pages
        .flat_map(|page| {
            Vec::from_iter(
                page.split("```sh\n")
                    .skip(1)
                    .filter_map(|rest| rest.split("```").next())
                    .map(|block| block.replace("cargo run -- ", "mindfield ")),
            )
        })
        .collect();
    let lines: Vec<&str> = helps
        .iter()
        .chain(&blocks)
        .flat_map(|text| text.lines())
        .map(str::trim)
        .filter(|line| line.starts_with("mindfield "))
        .collect();
    assert!(lines.len() > 20);
    for line in lines {
        let ran = desk.shell(line);
        assert!(ran.status == 0 || ran.err.contains("window"), "{line}: {}", ran.err);
    }
}
