//! The manual's examples run, and the code keeps to the layers that it describes.

use std::fs;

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

#[test]
fn imports_point_one_way() {
    const LAYERS: [&str; 14] = [
        "grid", "dice", "content", "rules", "preview", "ai", "script", "session", "sim", "import",
        "picture", "editor", "cli", "client",
    ];
    for (place, layer) in LAYERS.iter().enumerate() {
        for file in WalkDir::new(project("src").join(layer))
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file())
        {
            let text = fs::read_to_string(file.path()).unwrap();
            for later in &LAYERS[place + 1..] {
                let named =
                    [format!("crate::{later}"), format!("\n    {later}::"), format!("{{{later}::")];
                assert!(
                    !named.iter().any(|path| text.contains(path)),
                    "{} uses {later}",
                    file.path().display()
                );
            }
        }
    }
}

#[test]
fn the_reference_is_what_the_data_gives() {
    let generated = Desk::new().run("powers --markdown --score 3").out;
    assert!(
        generated == fs::read_to_string(project("docs/powers.md")).unwrap(),
        "write it again with `mindfield powers --markdown --score 3`"
    );
}
