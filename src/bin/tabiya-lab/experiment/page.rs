//! A Markdown page with places for figures: from `<!-- figure NAME -->` to `<!-- end -->`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::chart::Chart;
use crate::{console, files};

const END: &str = "<!-- end -->";
const START: &str = "<!-- figure ";

pub enum Figure {
    Table(&'static str, Table),
    Chart(&'static str, Chart),
}

pub struct Table(String);

impl Table {
    /// The first `labels` columns hold words, and the rest numbers.
    pub fn new(caption: &str, labels: usize, headings: &[&str]) -> Table {
        let rule: String =
            (0..headings.len()).map(|column| if column < labels { "---|" } else { "--:|" }).collect();
        Table(format!("*{caption}*\n\n| {} |\n|{rule}\n", headings.join(" | ")))
    }

    pub fn add(&mut self, cells: &[&str]) {
        self.0 += &format!("| {} |\n", cells.join(" | "));
    }
}

pub struct Page<'a>(&'a Path);

impl Page<'_> {
    pub fn open(path: &Path) -> Result<Page<'_>> {
        Page(path).read().map(|_| Page(path))
    }

    fn read(&self) -> Result<String> {
        fs::read_to_string(self.0).with_context(|| format!("cannot read the page {}", self.0.display()))
    }

    /// Prints the tables too. The page is read afresh, as it may have been edited during a long run.
    pub fn update(&self, figures: &[Figure]) -> Result<()> {
        let (mut text, directory) = (self.read()?, self.0.with_extension(""));
        let link = directory.file_name().unwrap_or_default().to_string_lossy().replace(' ', "%20");
        for figure in figures {
            let (name, markdown) = match figure {
                Figure::Table(name, table) => {
                    console::print(&table.0)?;
                    (name, table.0.clone())
                }
                Figure::Chart(name, chart) => {
                    fs::create_dir_all(&directory)
                        .with_context(|| format!("cannot make {}", directory.display()))?;
                    files::replace(&directory.join(format!("{name}.svg")), &chart.svg)?;
                    (name, format!("![{}]({link}/{name}.svg)\n", chart.title))
                }
            };
            text = fill(&text, name, &markdown).with_context(|| self.0.display().to_string())?;
        }
        files::replace(self.0, &text)
    }
}

fn fill(text: &str, name: &str, markdown: &str) -> Result<String> {
    let start = format!("{START}{name} -->");
    let (before, rest) = text.split_once(&start).with_context(|| format!("it has no line `{start}`"))?;
    // Without this test, a lost end would take the prose up to the next one with it.
    let end = rest.split_once(END).filter(|(old, _)| !old.contains(START));
    let (_, after) = end.with_context(|| format!("`{start}` has no `{END}`"))?;
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let figure = format!("\n\n{markdown}\n").replace('\n', line_end);
    Ok(format!("{before}{start}{figure}{END}{after}"))
}
