//! The chapters of the course. The engine fills in each `{fact}`, and the tests run the Python.

mod beyond;
mod impartial;
mod stones;

use optiplay_teach::course::Course;

/// What the recurrence gives at the end of the game.
const END: &str = "the final score";

pub(crate) static COURSE: Course = Course {
    title: "Optimal play: one recurrence",
    recurrence: "If the game is over, V = the final score.\n\
                 Else V = max over moves of gain − V(next).\n\
                 Find V(next) by recursion.",
    chapters: &[
        stones::GREED,
        stones::TABLE,
        stones::WINS,
        beyond::TREE,
        impartial::SUMS,
        impartial::PATTERN,
        beyond::CYCLES,
        beyond::DICE,
        beyond::PARTISAN,
    ],
    welcome: "How do you play a game perfectly? For a great many games the answer is one short \
        rule, the recurrence in the frame. This course starts with a row of stones, and each \
        chapter changes one piece of that rule to solve a new kind of game.\n\
        In every chapter you play first, then find out why, and then try some exercises. You need \
        only arithmetic, with fractions.",
    farewell: "That is the whole course. Every game in it was solved by one recurrence, and each \
        chapter changed one piece of it.\n\
        To meet a new game, ask three things. What is a position? What are its moves, and what \
        does each gain? What is the end worth? Write the answers as a few lines of Python, as \
        each chapter did, and optiplay will solve the game and make a lesson of it.",
};
