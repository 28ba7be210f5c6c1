//! `learn`: the lessons on a screen, as text, or as pages.

use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};

use clap::Args;

use super::{Look, Startup};
use crate::base::reading::has_ending;
use crate::base::text::{counted, fit, printable};
use crate::cli::output;
use crate::export::course::{self, INDEX, Neighbours};
use crate::export::html;
use crate::play::store::boards::OpenBoard;
use crate::play::store::{self, Home};
use crate::study::lesson::{self, Lesson, Listing, Venue};
use crate::tui::launch::{Launch, OpenLesson, Tab};
use crate::tui::still::Studio;
use crate::{Error, Result, tui};

#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  ladders learn mean --step 3\n  ladders learn -o course\n  \
    ladders learn mean --print > mine.toml")]
pub struct LearnArgs {
    /// A lesson's name, number or file; with --output, several [default: all in the list]
    #[arg(value_name = "LESSON")]
    lessons: Vec<PathBuf>,
    /// Begin at this step
    #[arg(long, value_name = "N", requires = "lessons", conflicts_with_all = ["print", "output"])]
    step: Option<usize>,
    /// Print the lesson's file, to copy and change; or without a lesson, the list
    #[arg(long)]
    print: bool,
    /// Write a lesson as a web page; or write a folder of pages, with an index
    #[arg(short, long, value_name = "FILE.html|FOLDER", conflicts_with_all = ["print", "Look"])]
    output: Option<PathBuf>,
    #[command(flatten)]
    look: Look,
}

impl LearnArgs {
    pub fn run(self, home: Home) -> Result<()> {
        let found = self.lessons.iter().map(|name| lesson::find(name, &home));
        let mut named = found.collect::<Result<Vec<_>>>()?;
        if let Some(output) = &self.output {
            return write_pages(named, output, &home);
        } else if named.len() > 1 {
            return Err(Error::refused("name one lesson; only `--output` takes several"));
        }
        match named.pop() {
            Some(listing) if self.print => print(listing.source.text.lines().map(printable)),
            None if self.print || !stdout().is_terminal() => print(list(&Listing::all(&home))),
            listing => tui::run(self.launch(listing, home)?),
        }
    }

    fn launch(self, listing: Option<Listing>, home: Home) -> Result<Launch> {
        let open = |listing: Listing| {
            let lesson = Lesson::load(&listing.source, &home, Venue::Screen)?;
            let (number, last) = (self.step.unwrap_or(1), lesson.steps.len());
            if !(1..=last).contains(&number) {
                let reason = format!("there is no step {number}; this lesson's are 1 to {last}");
                return Err(Error::refused(reason));
            }
            Ok(OpenLesson { listing, lesson, step: number - 1 })
        };
        let lesson = listing.map(open).transpose()?;
        let board = OpenBoard::built_in("classic")?;
        Ok(Launch { lesson, ..Startup::new(home).launch_at(Tab::Learn, self.look, board)? })
    }
}

fn print(lines: impl IntoIterator<Item = String>) -> Result<()> {
    output::print(|out| lines.into_iter().try_for_each(|line| writeln!(out, "{line}")))
}

fn list(listings: &[Listing]) -> Vec<String> {
    let mut lines = Vec::new();
    for (place, listing) in listings.iter().enumerate() {
        lines.extend(listing.new_heading(&listings[..place]).map(String::from));
        let minutes = listing.minutes.map(|minutes| format!("{minutes:>3} min"));
        let title = fit(&listing.title, 44) + &minutes.unwrap_or_default();
        lines.push(format!("  {:<13} {}", listing.name, title.trim_end()));
    }
    lines
}

/// Nothing is written unless all of it can be.
fn write_pages(named: Vec<Listing>, output: &Path, home: &Home) -> Result<()> {
    let is_page = has_ending(output, &["html", "htm"]);
    if is_page && named.len() != 1 {
        return Err(Error::refused(
            "a page holds one lesson; name one, or give `--output` a folder",
        ));
    } else if has_ending(output, &["pdf", "svg", "png", "md", "tex", "toml"]) {
        return Err(Error::refused(
            "a lesson is written as .html, or into a folder; a browser prints that page as a PDF",
        ));
    }
    let listings = if named.is_empty() { Listing::all(home) } else { named };
    let names = page_names(&listings);
    let studio = Studio::new(home.clone());
    let mut files = Vec::new();
    for (place, listing) in listings.iter().enumerate() {
        let lesson = Lesson::load(&listing.source, home, Venue::Page)?;
        output::report(&lesson.warnings);
        let next = names.iter().zip(&listings).nth(place + 1);
        let next = next.map(|(name, listing)| (name.as_str(), listing.title.as_str()));
        let neighbours = Neighbours { has_index: !is_page, next };
        let page = course::page(&lesson, &neighbours, &|exhibit, counts, hidden| {
            studio.panels(exhibit, counts, hidden)
        });
        files.push((if is_page { output.into() } else { output.join(&names[place]) }, page));
    }
    files.extend((!is_page).then(|| (output.join(INDEX), course::index(&listings, &names))));
    if let Some((taken, _)) = files.iter().find(|(path, _)| is_the_users_own(path)) {
        let advice =
            "is already there, and is not a page of this program's, so nothing was written";
        return Err(Error::refused(format!("{} {advice}", printable(&taken.to_string_lossy()))));
    }
    files.iter().try_for_each(|(path, page)| store::write(path, page))?;
    let place = printable(&output.to_string_lossy());
    let lessons = counted(listings.len() as u64, "lesson");
    print([if is_page {
        format!("Wrote {place}.")
    } else {
        format!("Wrote {lessons} and {INDEX} to {place}.")
    }])
}

/// Each lesson's file in a folder. No two are alike, and none is the index.
fn page_names(listings: &[Listing]) -> Vec<String> {
    let mut names = Vec::<String>::new();
    for listing in listings {
        let stem = store::stem_for(&listing.name);
        let numbered = (2..).map(|number| format!("{stem}-{number}.html"));
        let mut spellings = [format!("{stem}.html")].into_iter().chain(numbered);
        names.extend(spellings.find(|name| name != INDEX && !names.contains(name)));
    }
    names
}

fn is_the_users_own(path: &Path) -> bool {
    path.is_file() && !std::fs::read_to_string(path).is_ok_and(|text| text.contains(html::MARK))
}
