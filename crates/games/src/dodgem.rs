//! Dodgem, by Colin Vout.

use optiplay_core::{
    About, CyclicTiers, Game, Indexed, Input, InputError, Notation, Outcome, Picture, Reversible,
    Solvers, Step,
};

use crate::board::{SquareSums, already_won, draw_grid, ones, read_grid, show_grid};

/// A race of cars across a square board: the first player's go east, the second's north. Cars may
/// move sideways, so play can go on for ever.
#[derive(Clone, Debug)]
pub struct Dodgem {
    size: u32,
    board: u64,
    west_edge: u64,
    /// Every placing of one player's cars, by their count and then by their bits.
    placings: Vec<u64>,
    /// For each count of cars, where its placings begin.
    first_placing: [u64; 7],
    /// For each player, how many forward moves some cars have to go: their sum in the bits from 16
    /// on, and below that how many cars are at each distance, in base 6.
    distances: [SquareSums; 2],
    /// Some cars, reflected in the diagonal.
    reflection: SquareSums,
    /// `choose[k][n]` is the binomial coefficient of `n` over `k + 1`.
    choose: [[u64; 64]; 6],
}

/// A position of [`Dodgem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cars {
    /// Each player's cars, as bits `row * size + column` from the south-west corner.
    cars: [u64; 2],
    turn: usize,
}

/// A move of [`Dodgem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Drive {
    from: u64,
    /// No square at all for a car that leaves the board.
    to: u64,
}

#[derive(Clone, Copy)]
enum Way {
    East,
    North,
    West,
    South,
}

/// For each player: forwards, the two ways aside, and backwards.
const WAYS: [[Way; 4]; 2] = [
    [Way::East, Way::North, Way::South, Way::West],
    [Way::North, Way::East, Way::West, Way::South],
];

impl Dodgem {
    /// A board of `size` by `size`, with `size - 1` cars a side.
    ///
    /// # Errors
    /// The size must be from 2 to 6.
    pub fn new(size: u32) -> Result<Self, InputError> {
        if !(2..=6).contains(&size) {
            return Err(InputError::new("dodgem holds boards of size 2 to 6, as in dodgem:3"));
        }
        let mut choose = [[0u64; 64]; 6];
        for (k, n) in itertools::iproduct!(0..6, 1..64) {
            choose[k][n] = choose[k][n - 1] + if k == 0 { 1 } else { choose[k - 1][n - 1] };
        }
        let mut placings = vec![0u64];
        let mut first_placing = [0u64; 7];
        for count in 1..size as usize {
            let fewer = first_placing[count - 1] as usize..placings.len();
            first_placing[count] = placings.len() as u64;
            for highest in (0..size * size).map(|square| 1 << square) {
                let lower = placings[fewer.clone()].iter().take_while(|&&cars| cars < highest);
                let more: Vec<u64> = lower.map(|cars| cars | highest).collect();
                placings.extend(more);
            }
        }
        let west_edge = (0..size).map(|row| 1 << (row * size)).sum();
        let distances = [0, 1].map(|player| {
            SquareSums::new(size * size, |square| {
                let to_go = size - [square % size, square / size][player];
                (to_go << 16 | 6u32.pow(to_go - 1)).into()
            })
        });
        Ok(Self {
            distances,
            reflection: SquareSums::new(size * size, |bit| 1 << (bit % size * size + bit / size)),
            size,
            board: (1 << (size * size)) - 1,
            west_edge,
            placings,
            first_placing,
            choose,
        })
    }

    /// The position before any move.
    pub fn opening(&self) -> Cars {
        Cars { cars: [self.west_edge - 1, (1 << self.size) - 2], turn: 0 }
    }

    /// The squares one step away. Those off the board vanish.
    #[inline]
    fn shifted(&self, squares: u64, way: Way) -> u64 {
        match way {
            Way::East => squares << 1 & !self.west_edge & self.board,
            Way::North => squares << self.size & self.board,
            Way::West => (squares & !self.west_edge) >> 1,
            Way::South => squares >> self.size,
        }
    }

    /// The edge by which a player's cars leave.
    #[inline]
    fn exit(&self, player: usize) -> u64 {
        self.board & !self.shifted(self.board, WAYS[player][3])
    }

    /// Every step of one of `player`'s cars, along one of `ways`, onto an empty square.
    #[inline]
    fn steps(
        &self,
        position: &Cars,
        player: usize,
        ways: [Way; 3],
    ) -> impl Iterator<Item = Drive> + use<'_> {
        let empty = !(position.cars[0] | position.cars[1]);
        ones(position.cars[player]).flat_map(move |square| {
            let targets =
                ways.iter().fold(0, |targets, &way| targets | self.shifted(1 << square, way));
            ones(targets & empty).map(move |to| Drive { from: 1 << square, to: 1 << to })
        })
    }

    /// The place of a set of cars in `placings`.
    #[inline]
    fn placing_of(&self, cars: u64) -> u64 {
        let add = |(count, sum): (usize, u64), square| {
            (count + 1, sum + self.choose[count][square as usize])
        };
        let (count, within) = ones(cars).fold((0, 0), add);
        self.first_placing[count] + within
    }

    #[inline(always)]
    fn distances(&self, position: &Cars) -> [u32; 2] {
        let [first, second] = &self.distances;
        [first.over(position.cars[0]) as u32, second.over(position.cars[1]) as u32]
    }

    fn read_cars(&self, text: &str) -> Result<Cars, InputError> {
        let turn = [" >", " ^"].iter().position(|mark| text.ends_with(mark));
        let turn = turn.ok_or_else(|| {
            InputError::new("after the board, write a space and who is to move: > or ^")
        })?;
        let squares = read_grid(&text[..text.len() - 2], self.size, self.size, ">^.")?;
        let cars = ['>', '^'].map(|mark| {
            let own = squares.iter().filter(|it| it.2 == mark);
            own.map(|&(row, column, _)| 1 << ((self.size - 1 - row) * self.size + column))
                .sum::<u64>()
        });
        if cars.iter().any(|cars| cars.count_ones() >= self.size) {
            return Err(InputError::new(format!("a player has at most {} cars", self.size - 1)));
        }
        if cars[turn] == 0 { Err(already_won()) } else { Ok(Cars { cars, turn }) }
    }

    fn square_name(&self, square: u64) -> String {
        let bit = square.trailing_zeros();
        format!("{}{}", char::from(b'a' + (bit % self.size) as u8), bit / self.size + 1)
    }
}

impl Cars {
    /// After `player` has made the drive, or taken it back.
    #[inline]
    fn driven(self, player: usize, drive: Drive) -> Self {
        // Indexing by `player` would force the cars out of the registers.
        let moved = |owner| if owner == player { drive.from | drive.to } else { 0 };
        Self { cars: [self.cars[0] ^ moved(0), self.cars[1] ^ moved(1)], turn: 1 - self.turn }
    }
}

impl Game for Dodgem {
    type State = Cars;
    type Move = Drive;
    type Value = Outcome;

    #[inline]
    fn moves(&self, position: &Cars) -> impl IntoIterator<Item = Drive> {
        let (player, [forwards, left, right, _]) = (position.turn, WAYS[position.turn]);
        let leaving = ones(position.cars[player] & self.exit(player))
            .map(|square| Drive { from: 1 << square, to: 0 });
        leaving.chain(self.steps(position, player, [forwards, left, right]))
    }

    #[inline]
    fn play(&self, position: &Cars, &drive: &Drive) -> Step<Self> {
        Step::to(position.driven(position.turn, drive))
    }

    #[inline(always)]
    fn terminal(&self, position: &Cars) -> Option<Outcome> {
        if position.cars[1 - position.turn] == 0 {
            return Some(Outcome::Loss);
        }
        let (cars, [forwards, left, right, _]) =
            (position.cars[position.turn], WAYS[position.turn]);
        let targets =
            self.shifted(cars, forwards) | self.shifted(cars, left) | self.shifted(cars, right);
        let is_blocked = targets & !(position.cars[0] | position.cars[1]) == 0;
        (is_blocked && cars & self.exit(position.turn) == 0).then_some(Outcome::Win)
    }

    /// Reflecting the board in its diagonal swaps the players.
    #[inline]
    fn canonical(&self, position: Cars) -> Cars {
        let reflect = |cars| self.reflection.over(cars);
        if position.turn == 0 {
            position
        } else {
            Cars { cars: [reflect(position.cars[1]), reflect(position.cars[0])], turn: 0 }
        }
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).packed_retrograde().cyclic_tiered_census()
    }

    fn show(&self, position: &Cars) -> String {
        let board = show_grid(self.size, self.size, |row, column| {
            let square = 1 << ((self.size - 1 - row) * self.size + column);
            position
                .cars
                .iter()
                .position(|cars| cars & square != 0)
                .map_or('.', |player| ['>', '^'][player])
        });
        format!("{board} {}", ['>', '^'][position.turn])
    }

    fn show_move(&self, _: &Cars, drive: &Drive) -> String {
        let to = if drive.to == 0 { "off".into() } else { self.square_name(drive.to) };
        format!("{}-{to}", self.square_name(drive.from))
    }
}

impl Indexed for Dodgem {
    #[inline(always)]
    fn index(&self, position: &Cars) -> u64 {
        let placings = self.placings.len() as u64;
        (position.turn as u64 * placings + self.placing_of(position.cars[0])) * placings
            + self.placing_of(position.cars[1])
    }

    #[inline]
    fn state(&self, index: u64) -> Cars {
        let placings = self.placings.len() as u64;
        let cars = [index / placings % placings, index % placings]
            .map(|rank: u64| self.placings[rank as usize]);
        Cars { cars, turn: (index / placings / placings) as usize }
    }
}

impl Reversible for Dodgem {
    const ALL_PREDECESSORS: bool = true;

    fn index_limit(&self, _: &Cars) -> u64 {
        2 * (self.placings.len() as u64).pow(2)
    }

    #[inline]
    fn predecessors(&self, position: &Cars, _: u64) -> impl IntoIterator<Item = Cars> {
        let player = 1 - position.turn;
        let [_, left, right, backwards] = WAYS[player];
        let can_return = position.cars[player].count_ones() < self.size - 1;
        let entries =
            if can_return { self.exit(player) & !position.cars[0] & !position.cars[1] } else { 0 };
        let returning = ones(entries).map(|square| Drive { from: 0, to: 1 << square });
        let drives = returning.chain(self.steps(position, player, [backwards, left, right]));
        // Had the player now to move no car left, the game would have been over.
        drives
            .filter(|_| position.cars[position.turn] != 0)
            .map(move |drive| position.driven(player, drive))
    }
}

/// No car goes backwards, and a move aside changes no car's distance from its exit.
impl CyclicTiers for Dodgem {
    #[inline(always)]
    fn tier(&self, position: &Cars) -> u32 {
        let [first, second] = self.distances(position);
        (first >> 16) + (second >> 16)
    }

    /// How many cars are at each distance. Either player may be first, as in `canonical`.
    #[inline(always)]
    fn pocket(&self, position: &Cars) -> u32 {
        let [first, second] = self.distances(position).map(|distances| distances & 0xffff);
        first.max(second) << 16 | first.min(second)
    }
}

impl Notation for Dodgem {
    const ABOUT: About = About::new(
        "dodgem",
        "The first player's cars (>) drive east and the second's (^) north, one empty square forwards or sideways \
         (a2-b2), and leave by the far edge (c2-off). Whoever takes off their last car, or is blocked, wins.",
        "",
    ).with_title("Dodgem")
    .with_example_rules("3");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        match input.rule_numbers()?[..] {
            [size] => Self::new(size.try_into().unwrap_or(u32::MAX)),
            _ => Err(InputError::new("give the board's size after the colon, as in dodgem:3")),
        }
    }

    fn start(&self, _: &dyn Input) -> Result<Cars, InputError> {
        Ok(self.opening())
    }

    fn read_position(&self, text: &str) -> Option<Result<Cars, InputError>> {
        text.contains('/').then(|| self.read_cars(text))
    }

    fn draw(&self, position: &Cars) -> String {
        let shown = self.show(position);
        let (board, turn) = shown.split_once(' ').unwrap_or_default();
        let rank = |row: usize| (self.size as usize - row).to_string();
        format!(
            "{}\n{turn} to move",
            draw_grid(board, rank, |column| char::from(b'a' + column as u8).into())
        )
    }

    fn picture(&self, position: &Cars) -> Option<Picture> {
        let shown = self.show(position);
        let board = Picture::grid(shown.split(' ').next()?);
        let board = board.with_players(">", "^").with_mover(['>', '^'][position.turn]);
        Some(board.with_row_labels((1..=self.size).rev()).with_column_labels('a'..))
    }

    fn title(&self) -> Option<String> {
        Some(format!("Dodgem, {0} by {0}", self.size))
    }
}
