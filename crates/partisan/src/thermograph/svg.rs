//! A thermograph as it is drawn in *Winning Ways*: the tax rises, and Left's side is on the left.

use std::fmt::Write;

use itertools::Itertools;
use optiplay_core::{Fraction, Side};

use crate::Thermograph;

const WIDTH: f64 = 420.0;
const BASE: f64 = 230.0;
/// What the walls may take of the drawing's width. They get four sevenths as much of its height.
const ROOM: f64 = 280.0;

impl Thermograph {
    /// A drawing of it.
    pub fn to_svg(&self) -> String {
        let [left, right] = self.stops();
        let mean = self.mean();
        let temperature = self.temperature();
        // Measured in shares of the whole, as the numbers need not fit a float.
        let heat = temperature.clone().max(Fraction::ZERO);
        let span = (&left - &right).max(&heat * &Fraction::new(7, 4));
        let length = |part: &Fraction| {
            if span == Fraction::ZERO { 0.0 } else { ROOM * part.share_of(&span) }
        };
        let middle = (&left + &right) * Fraction::new(1, 2);
        let x = |stop: &Fraction| WIDTH / 2.0 + length(&(&middle - stop));
        let y = |tax: &Fraction| BASE - length(tax);

        let summary = format!("mean {mean}, temperature {temperature}");
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"280\" viewBox=\"0 0 {WIDTH} 280\" \
             role=\"img\" font-family=\"sans-serif\" font-size=\"13\" text-anchor=\"middle\">\n\
             <title>A thermograph with stops {left} and {right}, {summary}</title>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
             <path d=\"M20 {BASE}H400\" stroke=\"#777\"/>\n"
        );
        for (side, colour) in [(Side::Left, "#1450c8"), (Side::Right, "#c24e00")] {
            let wall = self.wall(side);
            let points =
                wall.iter().map(|(tax, stop)| format!("{:.1},{:.1}", x(stop), y(tax))).join(" ");
            let _ = writeln!(
                svg,
                r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2.5"/>"#
            );
        }
        let _ = writeln!(
            svg,
            r##"<path d="M{:.1} {:.1}V30" stroke="#222" stroke-width="2.5"/>"##,
            x(&mean),
            y(&heat)
        );
        let mut label = |x: f64, y: f64, text: &str| {
            let _ = writeln!(svg, r##"<text x="{x:.1}" y="{y}" fill="#222">{text}</text>"##);
        };
        [left, right]
            .iter()
            .dedup()
            .for_each(|stop| label(x(stop), BASE + 18.0, &stop.to_string()));
        label(WIDTH / 2.0, 20.0, &summary);
        label(WIDTH / 2.0, BASE + 40.0, "← better for Left  ·  better for Right →");
        svg + "</svg>\n"
    }
}
