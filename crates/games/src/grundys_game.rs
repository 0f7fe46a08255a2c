//! Grundy's game.

use optiplay_core::{
    About, BreakRule, Game, Impartial, Input, InputError, Layout, Notation, Outcome, Parts,
    PictureCell, Solvers, Step, TakeAndBreak, draw_heaps,
};

use crate::breaks::{self, Break, Heaps};

/// Split one heap into two of different sizes. Whether its values are periodic is open.
#[derive(Clone, Debug)]
pub struct GrundysGame {
    rule: BreakRule,
}

impl Default for GrundysGame {
    fn default() -> Self {
        Self { rule: BreakRule::unequal_split() }
    }
}

impl Game for GrundysGame {
    type State = Parts<u64>;
    type Move = Break;
    type Value = Outcome;

    fn moves(&self, heaps: &Heaps) -> impl IntoIterator<Item = Break> {
        heaps.iter().enumerate().flat_map(|(at, &heap)| {
            (1..heap.div_ceil(2)).map(move |small| Break { at, left: [small, heap - small] })
        })
    }

    fn play(&self, heaps: &Heaps, mv: &Break) -> Step<Self> {
        Step::to(mv.apply(heaps))
    }

    fn canonical(&self, heaps: Heaps) -> Heaps {
        breaks::sorted(&heaps)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).take_and_break()
    }

    fn show(&self, heaps: &Heaps) -> String {
        breaks::show(heaps)
    }

    fn show_move(&self, heaps: &Heaps, mv: &Break) -> String {
        mv.show(heaps)
    }
}

impl Impartial for GrundysGame {
    fn parts(&self, heaps: &Heaps) -> impl IntoIterator<Item = Heaps> {
        heaps.iter().map(|&heap| Parts::from([heap]))
    }
}

impl TakeAndBreak for GrundysGame {
    fn rule(&self) -> &BreakRule {
        &self.rule
    }

    fn heaps(&self, heaps: &Heaps) -> impl IntoIterator<Item = u64> {
        heaps.iter().copied()
    }

    fn move_leaving(&self, _: &Heaps, at: usize, left: [u64; 2]) -> Break {
        Break { at, left }
    }
}

impl Notation for GrundysGame {
    const ABOUT: About = About::new(
        "grundys-game",
        "Split one heap into two of different sizes. Whoever cannot move loses. A move is written as what it \
         leaves: 1+3, or 2:1+3 in the second heap.",
        "8",
    );

    fn from_input(_: &dyn Input) -> Result<Self, InputError> {
        Ok(Self::default())
    }

    fn start(&self, input: &dyn Input) -> Result<Heaps, InputError> {
        Ok(breaks::nonempty(&input.heaps()?))
    }

    fn read_move(&self, heaps: &Heaps, text: &str) -> Option<Break> {
        Break::read(&self.rule, heaps, text)
    }

    fn draw(&self, heaps: &Heaps) -> String {
        draw_heaps(heaps)
    }

    fn layout(&self) -> Layout<'_, Heaps> {
        breaks::layout()
    }

    fn touches(&self, heaps: &Heaps, mv: &Break) -> Option<Vec<PictureCell>> {
        Some(mv.touches(heaps))
    }

    fn title(&self) -> Option<String> {
        Some("Grundy's game".into())
    }
}
