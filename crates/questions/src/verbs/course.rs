//! `course`: each of its steps is a question to the game that it names.

use itertools::Itertools;
use optiplay_read::Hints;
use optiplay_teach::course::{self, Chapter, SolvedStep, Step};

use crate::catalogue::{Catalogue, Files};
use crate::open::OpenGame;
use crate::refusal::{Refusal, Result};
use crate::request::{Allowance, Given, Request, Setup};

impl Catalogue {
    /// One HTML page. With `has_explorer`, it links to the explorer that serves it.
    pub fn course(&self, has_explorer: bool) -> Result<String> {
        let course = self.course.ok_or_else(|| {
            Refusal::input("the course is on optiplay's built-in games, which this program lacks")
        })?;
        let solve = |chapter: &Chapter| {
            chapter.steps.iter().map(|step| self.solve_step(chapter, step)).try_collect()
        };
        let steps: Vec<Vec<_>> = course.chapters.iter().map(solve).try_collect()?;
        Ok(course::page(course, &steps, has_explorer))
    }

    fn solve_step(&self, chapter: &Chapter, step: &Step) -> Result<SolvedStep> {
        let topic = step.topic;
        let mut named = self.find(topic.game)?;
        named.files = topic.file.map_or(Files::Forbidden, Files::Given);
        let setup =
            Setup { solver: topic.solver, ..Setup::new(Allowance::new(None, Some(1), None)) };
        let mut game = OpenGame::new(named, Hints::default(), setup.allowance.options())?;
        let request = Request::new(&setup, Given::Typed(topic.position));
        game.teach(&request, |tutor| tutor.solve_step(chapter, step))
    }
}
