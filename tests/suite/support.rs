//! What several tests share.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use mindfield::{
    content::{Level, Source},
    picture::{Picture, PictureError, PictureOptions},
    preview::Reading,
    rules::View,
    storage::SceneExtras,
};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tempfile::TempDir;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn level(text: &str) -> Level {
    Level::read(&Source::new("test", text)).unwrap_or_else(|faults| panic!("{faults:?} in\n{text}"))
}

/// A handout of the whole scene.
pub fn scene_svg(
    extras: &SceneExtras,
    view: &View,
    aimed: Option<&Reading>,
) -> Result<String, PictureError> {
    Picture::new(extras, view, aimed, PictureOptions::default())?.svg()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 0, "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// An empty folder to run the real program in.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        desk.write(name, content);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// `arguments` are split at spaces.
    pub fn run(&self, arguments: &str) -> Ran {
        self.finish(
            Command::new(env!("CARGO_BIN_EXE_mindfield")).args(arguments.split_whitespace()),
        )
    }

    /// Runs a line of bash, in which `mindfield` is the real program.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Ran {
        let script = format!("mindfield() {{ \"$0\" \"$@\"; }}; {line}");
        self.finish(Command::new("bash").args(["-c", &script, env!("CARGO_BIN_EXE_mindfield")]))
    }

    fn finish(&self, command: &mut Command) -> Ran {
        let output = command.current_dir(self.0.path()).env_remove("DISPLAY").output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}
