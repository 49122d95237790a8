//! Two kinds of SVG chart: estimates with their intervals, and lines over a logarithmic axis.

use super::statistics::{Estimate, difference, signed};
use crate::common::svg;

const WIDTH: f64 = 720.0;
const TOP: f64 = 44.0;
const BELOW: f64 = 52.0;
const ROW: f64 = 26.0;
const PLOT_HEIGHT: f64 = 270.0;
const MOST_TICKS: f64 = 8.0;
const GRID: &str = "#e2e2e2";
const INK: &str = "#222";
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

pub struct Chart {
    pub title: String,
    pub svg: String,
}

/// A line through estimates; where one has an interval, it gets a bar.
pub struct Series {
    pub name: String,
    pub points: Vec<(f64, Estimate)>,
}

/// Takes values to coordinates.
struct Scale {
    values: [f64; 2],
    places: [f64; 2],
}

impl Scale {
    fn place(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.values, self.places);
        from + (to - from) * (value - low) / (high - low)
    }

    /// With round ticks that take in the values and zero.
    fn around(values: impl Iterator<Item = f64>, places: [f64; 2]) -> (Scale, Vec<f64>) {
        let (low, high) =
            values.fold((0.0f64, 1.0f64), |(low, high), value| (low.min(value), high.max(value)));
        let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let step = steps.find(|step| (high - low) / step <= MOST_TICKS).unwrap_or(1.0);
        let ticks = (low / step).floor() as i32..=(high / step).ceil() as i32;
        let ticks: Vec<f64> = ticks.map(|tick| f64::from(tick) * step).collect();
        (Scale { values: [ticks[0], ticks[ticks.len() - 1]], places }, ticks)
    }
}

impl Chart {
    fn begin(title: &str, height: f64) -> Chart {
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"13\">\n\
             <rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#fff\"/>\n<g font-weight=\"bold\">\n"
        );
        let mut chart = Chart { title: title.into(), svg };
        chart.text([16.0, 20.0], "start", INK, title);
        chart.svg += "</g>\n";
        chart
    }

    fn text(&mut self, [x, middle]: [f64; 2], anchor: &str, colour: &str, text: &str) {
        let (y, text) = (middle + 4.5, svg::escape(text));
        self.svg += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" fill=\"{colour}\">{text}</text>\n"
        );
    }

    fn line(&mut self, points: &[[f64; 2]], colour: &str, width: u8) {
        let points = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ");
        self.svg += &format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\n"
        );
    }

    fn dot(&mut self, [x, y]: [f64; 2], colour: &str) {
        self.svg += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4\" fill=\"{colour}\"/>\n");
    }

    fn end(mut self, axis: &str, place: [f64; 2]) -> Chart {
        self.text(place, "middle", INK, axis);
        self.svg += "</svg>\n";
        self
    }

    pub fn intervals(title: &str, axis: &str, rows: &[(String, Estimate)]) -> Chart {
        let (left, right, bottom) = (250.0, WIDTH - 150.0, TOP + ROW * rows.len() as f64);
        let mut chart = Chart::begin(title, bottom + BELOW);
        let (scale, ticks) = Scale::around(rows.iter().flat_map(|row| row.1), [left, right]);
        for tick in ticks {
            let x = scale.place(tick);
            chart.line(&[[x, TOP], [x, bottom]], if tick == 0.0 { INK } else { GRID }, 1);
            chart.text([x, bottom + 12.0], "middle", INK, &signed(tick));
        }
        for (index, (label, estimate)) in rows.iter().enumerate() {
            let y = TOP + ROW * (index as f64 + 0.5);
            let [value, low, high] = estimate.map(|value| [scale.place(value), y]);
            chart.text([left - 14.0, y], "end", INK, label);
            chart.line(&[low, high], COLOURS[0], 2);
            chart.dot(value, COLOURS[0]);
            chart.text([WIDTH - 16.0, y], "end", INK, &difference(*estimate));
        }
        chart.end(axis, [(left + right) / 2.0, bottom + 34.0])
    }

    /// The first and last of the `marks` are the ends of the logarithmic axis.
    pub fn lines(title: &str, axis: &str, marks: &[(f64, String)], all: &[Series]) -> Chart {
        let (left, right, bottom) = (60.0, WIDTH - 150.0, TOP + PLOT_HEIGHT);
        let mut chart = Chart::begin(title, bottom + BELOW);
        let values = all.iter().flat_map(|series| &series.points).flat_map(|point| point.1);
        let (vertical, ticks) = Scale::around(values, [bottom, TOP]);
        let horizontal =
            Scale { values: [marks[0].0.ln(), marks[marks.len() - 1].0.ln()], places: [left, right] };
        for tick in ticks {
            let y = vertical.place(tick);
            chart.line(&[[left, y], [right, y]], if tick == 0.0 { INK } else { GRID }, 1);
            chart.text([left - 12.0, y], "end", INK, signed(tick).trim_start_matches('+'));
        }
        for (value, label) in marks {
            let x = horizontal.place(value.ln());
            chart.line(&[[x, TOP], [x, bottom]], GRID, 1);
            chart.text([x, bottom + 14.0], "middle", INK, label);
        }
        for (index, (series, colour)) in all.iter().zip(COLOURS).enumerate() {
            let mut path = Vec::new();
            for &(x, estimate) in &series.points {
                // Bars stand a little apart, so that none hides another.
                let has_bar = estimate[1] < estimate[2];
                let x = horizontal.place(x.ln()) + if has_bar { 5.0 * index as f64 } else { 0.0 };
                let [value, low, high] = estimate.map(|value| [x, vertical.place(value)]);
                path.push(value);
                if has_bar {
                    chart.line(&[low, high], colour, 1);
                    chart.dot(value, colour);
                }
            }
            chart.line(&path, colour, 2);
            let y = TOP + 8.0 + 22.0 * index as f64;
            chart.line(&[[right + 22.0, y], [right + 42.0, y]], colour, 3);
            chart.text([right + 48.0, y], "start", INK, &series.name);
        }
        chart.end(axis, [(left + right) / 2.0, bottom + 36.0])
    }
}
