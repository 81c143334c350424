//! `mindfield export`

use std::{io::Write, path::PathBuf};

use super::{
    Error,
    handout::{OutputArgs, write_out},
    open_board,
};
use crate::{
    export::{Format, log_text, picture_file, universal_vtt, vtt_warnings},
    picture::{Picture, PictureKind},
    session::Session,
    storage::is_save,
};

#[derive(clap::Args)]
pub struct Args {
    /// A level, a save or a map
    file: PathBuf,
    /// A Universal VTT map (.uvtt), a clean picture on the grid (.png or .svg), or a saved fight's log (.txt)
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(Args { file, out: path, output }: &Args, out: &mut impl Write) -> Result<(), Error> {
    let format = Format::of(path)
        .ok_or_else(|| Error::usage("--out names a file that ends in .uvtt, .png, .svg or .txt"))?;
    let (board, extras) = open_board(file)?;
    let view = board.view(output.viewer(board.sides())?);
    let (options, mut notes) = (output.options(PictureKind::CleanMap), Vec::new());
    let bytes = match format {
        Format::Png | Format::Svg => {
            let picture = Picture::new(&extras, &view, None, options)?;
            notes.push(format!("A cell is {} pixels.", picture.cell_pixels()));
            picture_file(path, &picture)?
        }
        Format::UniversalVtt if output.side.is_some() || output.crop.is_some() => {
            return Err(Error::usage(
                "a Universal VTT map is of the whole scene, so it takes no --side or --crop",
            ));
        }
        Format::UniversalVtt => {
            notes = vtt_warnings(&view);
            universal_vtt(&extras, &view, options.cell_pixels)?
        }
        Format::Log if !is_save(file) => {
            return Err(Error::Usage {
                cause: format!("{} is not a saved fight, so it has no log", file.display()),
                help: Some("`mindfield run` fights a level out, and prints the log".into()),
            });
        }
        Format::Log => {
            let mut session = Session::open(file)?;
            // The party's log has none of its enemies' numbers, unless the GM was showing them.
            session.table_view.for_players = true;
            if session.log(view.viewer).is_empty() {
                session.table_view.enemy_numbers = true;
                notes.push("The save is an old one, so the log has the enemies' numbers.".into());
            }
            log_text(&session, view.viewer).into_bytes()
        }
    };
    write_out(path, &bytes, output.force, file, &extras)?;
    writeln!(out, "Wrote {}.", path.display())?;
    Ok(notes.iter().try_for_each(|note| writeln!(out, "{note}"))?)
}
