//! The built-in games against published figures, formulas and brute force.

mod arenas;
mod catalogue;
mod formulas;
mod partisan;
