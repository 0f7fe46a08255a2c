//! What surrounds the marks of a plot: its title, its axes and its legend.

use optiplay_core::escape_markup;

use crate::Int;

const TOP: f64 = 44.0;
/// About the width of a letter.
const LETTER: f64 = 7.5;

pub(super) struct Axis {
    label: String,
    least: Int,
    /// How many whole numbers it spans. Each takes the same room.
    count: Int,
}

impl Axis {
    pub(super) fn new(label: String, [least, most]: [Int; 2]) -> Self {
        Self { label, least, count: most - least + 1 }
    }

    /// Round numbers, no more than `most` steps apart from first to last.
    fn ticks(&self, most: Int) -> impl Iterator<Item = Int> {
        let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * Int::pow(10, power)));
        let step = steps.find(|step| step * most >= self.count - 1).unwrap_or(1);
        let first = self.least + (-self.least).rem_euclid(step);
        (0..)
            .map(move |place| first + place * step)
            .take_while(|&tick| tick < self.least + self.count)
    }

    /// The room that its longest number takes.
    fn number_width(&self) -> f64 {
        let letters = [self.least, self.least + self.count - 1].map(|it| it.to_string().len());
        LETTER * letters[0].max(letters[1]) as f64
    }
}

pub(super) struct Frame {
    /// Across, and up.
    axes: [Axis; 2],
    size: [f64; 2],
    left: f64,
}

impl Frame {
    pub(super) fn wide(axes: [Axis; 2]) -> Self {
        // Uneven steps between the rows would look like a pattern.
        let rows = axes[1].count;
        let height = if rows <= 360 { rows * (400 / rows) } else { 360 };
        Self::new(axes, [600.0, height as f64])
    }

    /// Its cells are square, unless that would make it a thin strip.
    pub(super) fn square(axes: [Axis; 2]) -> Self {
        let longest = axes[0].count.max(axes[1].count) as f64;
        let size =
            [0, 1].map(|axis| (480.0 * axes[axis].count as f64 / longest).max(160.0).round());
        Self::new(axes, size)
    }

    fn new(axes: [Axis; 2], size: [f64; 2]) -> Self {
        Self { left: (40.0 + axes[1].number_width()).ceil(), axes, size }
    }

    pub(super) fn origin(&self) -> [Int; 2] {
        self.axes.each_ref().map(|axis| axis.least)
    }

    pub(super) fn counts(&self) -> [Int; 2] {
        self.axes.each_ref().map(|axis| axis.count)
    }

    /// Where the middle of a place lies on the page.
    pub(super) fn centre(&self, place: [Int; 2]) -> [f64; 2] {
        let [across, up] = [0, 1].map(|axis| {
            let Axis { least, count, .. } = self.axes[axis];
            self.size[axis] * ((place[axis] - least) as f64 + 0.5) / count as f64
        });
        [self.left + across, TOP + self.size[1] - up]
    }

    /// Puts marks whose unit is a cell of `merged` places into the frame. A line along row `y` fills that row.
    pub(super) fn in_cells(&self, merged: [Int; 2], marks: &str) -> String {
        let [columns, rows] = [0, 1].map(|axis| self.axes[axis].count as f64 / merged[axis] as f64);
        let Self { left, size: [width, height], .. } = self;
        format!(
            r#"<svg x="{left}" y="{TOP}" width="{width}" height="{height}" viewBox="0 0 {columns} {rows}" preserveAspectRatio="none"><g shape-rendering="crispEdges" transform="matrix(1 0 0 -1 0 {})">{marks}</g></svg>"#,
            rows - 0.5
        )
    }

    /// The legend has a colour and its meaning on each line.
    pub(super) fn svg(
        &self,
        title: &str,
        marks: &str,
        legend: &[(String, String)],
        note: &str,
    ) -> String {
        let Self { left, size: [width, height], axes: [across, up] } = self;
        let right = left + width;
        let bottom = TOP + height;
        let longest = legend.iter().map(|(_, meaning)| meaning.len()).max().unwrap_or(0);
        let widest_line = LETTER * (title.chars().count() as f64 * 1.2).max(note.len() as f64);
        let page_width = (right + 56.0 + LETTER * longest as f64).max(left + widest_line).ceil();
        let page_height = (bottom + 72.0).max(TOP + 22.0 * legend.len() as f64);
        let title = escape_markup(title);
        let mut parts = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{page_width}" height="{page_height}" viewBox="0 0 {page_width} {page_height}" role="img" font-family="sans-serif" font-size="13">"#
            ),
            format!(r#"<title>{title}</title><rect width="100%" height="100%" fill="white"/>"#),
            format!(r#"<text x="{left}" y="26" font-size="15">{title}</text>"#),
            format!(r#"<g fill="none">{marks}</g>"#),
            format!(
                r#"<rect x="{left}" y="{TOP}" width="{width}" height="{height}" fill="none" stroke="black"/>"#
            ),
        ];
        let text = |x: f64, y: f64, anchor: &str, text: &dyn std::fmt::Display| {
            format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#)
        };
        for tick in across.ticks(((width / (across.number_width() + 24.0)) as Int).clamp(1, 10)) {
            let [x, _] = self.centre([tick, up.least]);
            parts.push(format!(r#"<path d="M{x:.1} {bottom}v5" stroke="black"/>"#));
            parts.push(text(x, bottom + 19.0, "middle", &tick));
        }
        for tick in up.ticks((height / 45.0) as Int) {
            let [_, y] = self.centre([across.least, tick]);
            parts.push(format!(r#"<path d="M{left} {y:.1}h-5" stroke="black"/>"#));
            parts.push(text(left - 8.0, y + 4.5, "end", &tick));
        }
        parts.push(text(left + width / 2.0, bottom + 40.0, "middle", &across.label));
        let upright = text(-(TOP + height / 2.0), 18.0, "middle", &up.label);
        parts.push(format!(r#"<g transform="rotate(-90)">{upright}</g>"#));
        for (line, (colour, meaning)) in legend.iter().enumerate() {
            let y = TOP + 22.0 * line as f64;
            let x = right + 16.0;
            parts.push(format!(
                r#"<rect x="{x}" y="{y}" width="15" height="15" fill="{colour}" stroke="black"/>"#
            ));
            parts.push(text(x + 22.0, y + 12.0, "start", meaning));
        }
        if !note.is_empty() {
            parts.push(text(*left, bottom + 62.0, "start", &note));
        }
        parts.join("\n") + "\n</svg>\n"
    }
}
