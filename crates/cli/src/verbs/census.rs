//! `census`: counting the reachable positions, and saving or verifying their table.

use std::io::Write;
use std::path::Path;

use optiplay_core::{Notation, Outcome, Verdict};
use optiplay_store::SavedTable;
use optiplay_teach::result_in_words;
use serde::Serialize;

use super::answer::Fields;
use crate::failure::{Failure, Result};
use crate::request::{Out, Request};

const OUTCOMES: [Outcome; 3] = [Outcome::Win, Outcome::Loss, Outcome::Draw];

pub(super) fn run<G: Notation>(
    request: &Request<'_>,
    save: Option<&Path>,
    out: Out<'_, '_>,
) -> Result<()> {
    let setup = request.setup::<G>(request.position)?;
    let start = request.start(&setup.game, &setup.source)?.state;
    let (mut engine, position) = (request.engine(&setup)?, setup.game.show(&start));

    if let Some(path) = &request.common().load {
        let mut table = SavedTable::open(path, &setup.identity)?;
        table.verify(request.options)?;
        if !table.starts_at(&setup.game, &start) {
            return Err(Failure::input(format!(
                "{} is sound, but was saved from another position than {position}",
                path.display()
            )));
        }
        if table.merges_symmetry() && request.common().no_symmetry {
            return Err(Failure::input(format!(
                "{} is sound, but merges symmetric positions; leave out --no-symmetry",
                path.display()
            )));
        }
        let counts = OUTCOMES.map(|outcome| table.count(outcome));
        return write(
            request,
            position,
            counts,
            engine.verdict(&start)?,
            table.merges_symmetry(),
            out,
        );
    }

    // A long census should not end in finding that its folder is not there.
    if let Some(folder) =
        save.and_then(Path::parent).filter(|folder| !folder.as_os_str().is_empty())
    {
        folder.metadata().map_err(|error| Failure::file("write in", folder, &error))?;
    }
    let census = engine.census(&start)?;
    if let Some(path) = save {
        optiplay_store::save(&census, &setup.identity, path, request.options)?;
    }
    write(
        request,
        position,
        OUTCOMES.map(|outcome| census.count(outcome)),
        census.start_verdict(),
        census.merges_symmetry(),
        out,
    )
}

fn write(
    request: &Request<'_>,
    position: String,
    [win, loss, draw]: [u64; 3],
    start: Verdict,
    symmetry: bool,
    out: Out<'_, '_>,
) -> Result<()> {
    #[derive(Serialize)]
    struct Counts {
        position: String,
        positions: u64,
        win: u64,
        loss: u64,
        draw: u64,
        symmetry: bool,
        start: Fields,
    }

    let (game, positions) = (&request.title, win + loss + draw);
    if request.common().json {
        return super::write_about_game(
            request,
            &Counts { position, positions, win, loss, draw, symmetry, start: Fields(start) },
            out,
        );
    }
    let merged = if symmetry { ", counting symmetric ones once" } else { "" };
    writeln!(out, "{game} {position}: {positions} positions are reachable{merged}.")?;
    writeln!(out, "For the player to move, {win} are won, {loss} lost and {draw} drawn.")?;
    if let Some(path) = &request.common().load {
        writeln!(out, "Every block of {} passed its check.", path.display())?;
    }
    Ok(writeln!(out, "At the start, the player to move {}.", result_in_words(start))?)
}
